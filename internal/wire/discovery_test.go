package wire

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
)

var (
	clusters  = v1beta1.FleetKind{APIVersion: "container.gcp.upbound.io/v1beta2", Kind: "Cluster"}
	nodePools = v1beta1.FleetKind{APIVersion: "container.gcp.upbound.io/v1beta2", Kind: "NodePool"}
)

func TestAnAnswerIsRememberedForFiveMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := NewDiscovery()
		d.learn([]v1beta1.FleetKind{clusters}, true)
		time.Sleep(5*time.Minute - time.Second)
		if _, isKnown := d.await(t.Context()); !isKnown {
			t.Error("it was forgotten early")
		}
		time.Sleep(time.Second)
		if _, isKnown := d.await(t.Context()); isKnown {
			t.Error("it outlived its time")
		}
	})
}

func TestOneWaiterTakesOverFromAnAskerThatIsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := NewDiscovery(), time.Now()
		d.await(t.Context())
		askers := make(chan time.Duration, 5)
		var waiting sync.WaitGroup
		for range cap(askers) {
			waiting.Go(func() {
				if _, isKnown := d.await(t.Context()); !isKnown {
					askers <- time.Since(start)
					time.Sleep(time.Second)
					d.learn([]v1beta1.FleetKind{clusters}, true)
				}
			})
		}
		waiting.Wait()
		if len(askers) != 1 || <-askers != askingTime {
			t.Error("not just one asked, once the first had had its time")
		}
	})
}

func TestNoSchemasAreNotRemembered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := NewDiscovery(), time.Now()
		d.await(t.Context())
		d.learn(nil, false)
		if _, isKnown := d.await(t.Context()); isKnown || time.Since(start) > 0 {
			t.Errorf("isKnown is %t after %v", isKnown, time.Since(start))
		}
	})
}

func TestAnObservedKindWithoutASchemaIsInstalledForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, served := NewDiscovery(), []v1beta1.FleetKind{clusters}
		pool, _ := gke.View(managed("NodePool", "pool"))
		for _, wantKnown := range []bool{false, true} { // Only its first sighting is news.
			d.learn(served, true)
			d.observe(pool)
			if _, isKnown := d.await(t.Context()); isKnown != wantKnown {
				t.Errorf("isKnown is %t", isKnown)
			}
		}
		if diff := cmp.Diff([]v1beta1.FleetKind{clusters, nodePools}, d.installed(served)); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		time.Sleep(rememberedFor + time.Second)
		if diff := cmp.Diff(served, d.installed(served)); diff != "" {
			t.Errorf("later (-want +got):\n%s", diff)
		}
	})
}
