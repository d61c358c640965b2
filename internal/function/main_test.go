package function

import (
	"runtime/debug"
	"testing"

	"k8s.io/klog/v2"
)

func TestMain(m *testing.M) {
	klog.SetLogger(librariesLog.logger())
	// A case leaves much garbage and keeps little, so the default would collect all the time.
	debug.SetGCPercent(800)
	m.Run()
}
