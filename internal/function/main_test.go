package function

import (
	"log"
	"runtime/debug"
	"strings"
	"testing"

	"k8s.io/klog/v2"
)

func TestMain(m *testing.M) {
	// This has what client-go would print on standard error, in any test of a watch.
	var librariesLog journal
	klog.SetLogger(librariesLog.logger())
	// A case leaves much garbage and keeps little, so the default would collect all the time.
	debug.SetGCPercent(800)
	m.Run()
	if lines := librariesLog.lines(); len(lines) > 0 {
		log.Fatalf("A library logs past the function's logger:\n%s", strings.Join(lines, "\n"))
	}
}
