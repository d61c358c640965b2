package function

import (
	"log"
	"runtime/debug"
	"strings"
	"testing"

	"k8s.io/klog/v2"

	"function-gke/internal/plan"
	"function-gke/test/oracle"
)

func TestMain(m *testing.M) {
	// This has what client-go would print on standard error, in any test of a watch.
	var librariesLog journal
	klog.SetLogger(librariesLog.logger())
	// A case leaves much garbage and keeps little, so the default would collect all the time.
	debug.SetGCPercent(800)
	runPlanner = func(req plan.Request, from Sources) plan.Result {
		return oracle.Run(req, from.Fleet, from.GCP, from.Rivals, func(f oracle.Fleet, g oracle.GCP, r oracle.Rivals) plan.Result { return Plan(req, Sources{f, g, r}) })
	}
	m.Run()
	oracle.Verdict()
	if lines := librariesLog.lines(); len(lines) > 0 {
		log.Fatalf("A library logs past the function's logger:\n%s", strings.Join(lines, "\n"))
	}
}
