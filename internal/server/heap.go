package server

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// largeFleet is the number of resources, some 5 MB of clusters, from which a
	// garbage collection costs little beside their read.
	largeFleet = 200
	// roomPerResource is enough for a cluster's maps and its part of the ledger.
	roomPerResource = 34 << 10
)

// pacing is held by the one call that has changed the collector's pace.
var pacing sync.Mutex

// reuseFrames makes a large request's frames, which have just become garbage,
// the room for its maps. Left to itself the collector would first let the heap
// grow to twice the frames. After one collection it would run again at each
// doubling of a now small heap, to mark maps that all live until the call ends.
func reuseFrames(resources int) (done func()) {
	if resources < largeFleet {
		return func() {}
	}
	runtime.GC()
	if !pacing.TryLock() {
		return func() {}
	}
	percent := 100 * uint64(resources) * roomPerResource / liveBytes()
	before := debug.SetGCPercent(int(max(percent, 100)))
	return func() {
		debug.SetGCPercent(before)
		pacing.Unlock()
	}
}

func liveBytes() uint64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return max(live[0].Value.Uint64(), 1)
}
