package wire

import (
	"net/netip"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"function-gke/internal/plan"
	"function-gke/test/support/prototest"
)

func TestAPickIsKeptUnlessARivalGotThereFirst(t *testing.T) {
	shared := NewPicks()
	reads := func(name string) *Reads {
		composite := &fnv1.Resource{Resource: prototest.Struct(t, object{"metadata": object{"name": name}})}
		return &Reads{call: NewCall(&fnv1.RunFunctionRequest{Observed: &fnv1.State{Composite: composite}}), picks: shared}
	}
	pick := func(cidr string) []plan.Pick { return []plan.Pick{{Prefix: netip.MustParsePrefix(cidr)}} }
	a, b, c := reads("a"), reads("b"), reads("c")

	// All three look before any has picked.
	seenByA, seenByB, seenByC := a.Picks(), b.Picks(), c.Picks()
	if !a.Keep(pick("10.0.0.0/24"), seenByA) || !c.Keep(pick("10.1.0.0/24"), seenByC) {
		t.Fatal("a pick that overlaps none isn't kept")
	}
	if b.Keep(pick("10.0.0.0/25"), seenByB) {
		t.Fatal("a pick is kept inside one that it didn't see")
	}
	// The planner may take a range that it has seen picked: in another network, or as a pin.
	if seenByB = b.Picks(); len(seenByB) != 2 || !b.Keep(pick("10.0.0.0/25"), seenByB) {
		t.Errorf("after seeing %v, the pick isn't kept", seenByB)
	}
	if seen := a.Picks(); len(seen) != 2 {
		t.Errorf("a sees %v, and wants only the two others'", seen)
	}
	// Now a is deciding again, and its pick must hold meanwhile.
	if seen := reads("d").Picks(); len(seen) != 3 {
		t.Errorf("d sees %v, and wants all three", seen)
	}
}
