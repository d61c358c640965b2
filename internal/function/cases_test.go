//go:build !race

// The race detector makes these tests ten times slower, and their calls come one by one.

package function

import (
	"slices"
	"testing"

	"function-gke/internal/gke"
	"function-gke/test/support/kubetest"
	"function-gke/test/support/prototest"
)

// TestCases runs testdata/cases. Beside its own expectations, each case must
// keep the promises that hold for any request.
func TestCases(t *testing.T) {
	for _, c := range slices.Concat(readAllCases(t, "testdata/cases/*.yaml"), readAllCases(t, checkCases)) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			c.run(t)
		})
	}
}

// Each case's fleet is put in an API server, and taken out again. The stand-in can't
// convert, so there is one for the newest version of each kind and one for the oldest.
func TestWatchAnswersAsCrossplaneWould(t *testing.T) {
	for name, pick := range map[string]func([]string) string{"Newest": slices.Max[[]string], "Oldest": slices.Min[[]string]} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var kinds []kubetest.Kind
			var served []string
			for _, kind := range gke.Kinds {
				apiVersion := pick(kind.APIVersions())
				kinds, served = append(kinds, kubetest.Kind{APIVersion: apiVersion, Name: kind.Name}), append(served, apiVersion+" "+kind.Name)
			}
			cases := slices.DeleteFunc(readAllCases(t, "testdata/cases/*.yaml"), func(c testCase) bool {
				w := c.world()
				return c.Older || w.served() == nil || slices.ContainsFunc(w.served(), func(kind string) bool { return !slices.Contains(served, kind) }) ||
					slices.ContainsFunc(w.fleet(), func(o object) bool { return !slices.Contains(kinds, kindOf(o)) })
			})
			if len(cases) == 0 {
				t.Fatal("no case is in these versions")
			}
			f := startWatcher(t, kubetest.Start(t, kinds...))
			for _, c := range cases {
				t.Run(c.Name, func(t *testing.T) { f.compare(t, c.world(), served) })
			}
		})
	}
}

func (f *watcher) compare(t *testing.T, w world, served []string) {
	f.call = f.connect()
	for _, o := range f.api.Objects() {
		f.api.Delete(o)
	}
	f.awaitReady(t, 0)
	// Of two copies of an object the server keeps the last, so the count can't tell when that has arrived.
	last := map[gke.Identity]object{}
	identity := func(o object) gke.Identity {
		r, _ := gke.View(o)
		id, _ := r.Identity()
		return id
	}
	for _, o := range w.fleet() {
		last[identity(o)] = o
	}
	for id, o := range last {
		last[id] = f.api.Put(o)
	}
	for name, o := range w.observed {
		if !w.unseen {
			w.observed[name] = last[identity(o)]
		}
	}
	f.awaitReady(t, len(last))

	want, got := plane{fleet: f.api.Objects(), served: served}.run(t, w.request(t)), f.reconcile(t, w)
	if got.asksCrossplane() {
		t.Errorf("it requires %v", got.responses[0].GetRequirements())
	}
	if diff := prototest.Diff(want.last(), got.last()); diff != "" {
		t.Errorf("(-through Crossplane +watching):\n%s", diff)
	}
}
