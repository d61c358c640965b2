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
		d.learn([]v1beta1.FleetKind{clusters})
		time.Sleep(5*time.Minute - time.Second)
		if _, isKnown := d.await(t.Context(), inquirer{}); !isKnown {
			t.Error("it was forgotten early")
		}
		time.Sleep(time.Second)
		if _, isKnown := d.await(t.Context(), inquirer{}); isKnown {
			t.Error("it outlived its time")
		}
	})
}

func TestOneWaiterTakesOverFromAnAskerThatIsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := NewDiscovery(), time.Now()
		d.await(t.Context(), inquirer{})
		askers := make(chan time.Duration, 5)
		var waiting sync.WaitGroup
		for range cap(askers) {
			waiting.Go(func() {
				if _, isKnown := d.await(t.Context(), inquirer{}); !isKnown {
					askers <- time.Since(start)
					time.Sleep(time.Second)
					d.learn([]v1beta1.FleetKind{clusters})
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
		d.await(t.Context(), inquirer{})
		d.called(composite{}, nil)
		if _, isKnown := d.await(t.Context(), inquirer{}); isKnown || time.Since(start) > 0 {
			t.Errorf("isKnown is %t after %v", isKnown, time.Since(start))
		}
	})
}

func TestAnObservedKindWithoutASchemaIsInstalledForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, served := NewDiscovery(), []v1beta1.FleetKind{clusters}
		pool, _ := gke.View(managed("NodePool", "pool"))
		for _, wantKnown := range []bool{false, true} { // Only its first sighting is news.
			d.learn(served)
			d.observe(pool)
			if _, isKnown := d.await(t.Context(), inquirer{}); isKnown != wantKnown {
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

func TestOnlyTheAskersNextCallEndsItsTurn(t *testing.T) {
	for caller, want := range map[string]time.Duration{"asker": time.Second, "other": askingTime} {
		synctest.Test(t, func(t *testing.T) {
			d, start := NewDiscovery(), time.Now()
			d.await(t.Context(), inquirer{composite: composite{name: "asker"}})
			time.AfterFunc(time.Second, func() { d.called(composite{name: caller}, nil) })
			d.await(t.Context(), inquirer{})
			if time.Since(start) != want {
				t.Errorf("after a call of the %s, the waiter waited %v, want %v", caller, time.Since(start), want)
			}
		})
	}
}

func TestWhoAsksAgainForAKindThatIsMissing(t *testing.T) {
	healthy, newcomer := inquirer{named: []v1beta1.FleetKind{clusters}}, inquirer{named: []v1beta1.FleetKind{nodePools}}
	refused := inquirer{named: newcomer.named, isRefused: true}
	for name, tc := range map[string]struct {
		age     time.Duration
		callers []inquirer
		want    []string
	}{
		"NoOneWhileTheAnswerIsFresh": {freshFor - 1, []inquirer{newcomer, refused}, []string{"knows", "knows"}},
		"ANewcomerDoesAtOnce":        {freshFor, []inquirer{refused, newcomer, healthy, refused, newcomer}, []string{"knows", "asks", "knows", "knows", "waits"}},
		"OneThatIsRefusedDoesLater":  {absentFor, []inquirer{healthy, refused, refused, healthy}, []string{"knows", "asks", "knows", "knows"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				d := NewDiscovery()
				d.learn(healthy.named)
				time.Sleep(tc.age)
				var got []string
				for _, caller := range tc.callers {
					start := time.Now()
					_, isKnown := d.await(t.Context(), caller)
					switch {
					case time.Since(start) > 0:
						got = append(got, "waits")
					case isKnown:
						got = append(got, "knows")
					default:
						got = append(got, "asks")
					}
				}
				if diff := cmp.Diff(tc.want, got); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		})
	}
}
