package server

import (
	"runtime/debug"
	"testing"
)

func TestOverlappingCallsRestoreThePace(t *testing.T) {
	const own = 73
	defer debug.SetGCPercent(debug.SetGCPercent(own))
	first, second := reuseFrames(largeFleet), reuseFrames(largeFleet)
	if during := debug.SetGCPercent(100); during == own {
		t.Error("the pace didn't change")
	}
	first()
	second()
	if after := debug.SetGCPercent(own); after != own {
		t.Errorf("the pace is %d%% afterwards, want %d%%", after, own)
	}
}
