package fleet

import (
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/internal/ipam"
)

func TestAFlattenedLedgerIsANewOne(t *testing.T) {
	pool := ipam.Pool{netip.MustParsePrefix("10.0.0.0/19")}
	kept := 0
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 2))
		objects, flat := map[string]*Record{}, New()

		// Each round starts from the last, so a holding that is wrongly kept would stay.
		for version := 1; version <= 30; version++ {
			var removed, added []*Record
			o := anyObject(t, r, Required, version)
			if objects[o.String()] != nil {
				removed = append(removed, objects[o.String()])
			}
			delete(objects, o.String())
			if r.IntN(5) > 0 {
				objects[o.String()], added = o, append(added, o)
			}
			earlier := flat.baseline()

			flat = flat.Replacing(removed, added).Flattened()

			anew := New(slices.Collect(maps.Values(objects))...)
			if !maps.EqualFunc(anew.index, flat.index, slices.Equal) || !maps.Equal(anew.baseline().projects, flat.baseline().projects) {
				t.Fatalf("seed %d, version %d: the index or the projects differ", seed, version)
			}
			if diff := cmp.Diff(answersOf(anew, anew.allRecords(), pool), answersOf(flat, anew.allRecords(), pool)); diff != "" {
				t.Fatalf("seed %d, version %d (-want +got):\n%s", seed, version, diff)
			}
			for _, h := range flat.baseline().Sorted {
				if h.Holder != flat.HolderOf(h.Record) {
					t.Fatalf("seed %d, version %d: a holding of %s has an earlier holder", seed, version, h.Record)
				}
				if slices.Contains(earlier.Sorted, h) {
					kept++
				}
			}
		}
	}
	if kept < 600 {
		t.Errorf("only %d holdings were kept", kept)
	}
}
