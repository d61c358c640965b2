package audit

import (
	"fmt"

	"function-gke/internal/fleet"
	"function-gke/internal/ipam"
)

// aboutPublic says why such a range matters, as GCP accepts it.
const aboutPublic = "which has public addresses, so the network can't reach their owners on the internet; use private ones, as in 10.0.0.0/8, 100.64.0.0/10 or 240.0.0.0/4"

// findPublicPools reports each CIDR of a pool that isn't wholly private.
func (a auditor) findPublicPools(shown []*section) (findings []Finding) {
	for _, list := range a.poolLists(shown) {
		for i, cidr := range list.cidrs() {
			if !ipam.IsPrivate(cidr) {
				at := a.Locate(list.path().Index(i).String())
				findings = append(findings, Finding{Type: PublicRange, Field: at, Value: cidr.String(), Message: fmt.Sprintf("%s is %s, %s", at, cidr, aboutPublic)})
			}
		}
	}
	return findings
}

// reviewPins reports the pins that aren't wholly private. A drawn range is its pool's fault, and
// a kind that the function only reads may stand for public addresses on purpose, as an InternalRange does.
func reviewPins(r *fleet.Record) (messages []string) {
	if !r.IsPatched() {
		return nil
	}
	for _, slot := range r.Slots() {
		pin, isCIDR := ipam.ParseLoosely(r.SpecSlotText(slot))
		if isCIDR && !r.WasChosen(slot) && !ipam.IsPrivate(pin) && !ipam.IsSharedServices(pin) {
			messages = append(messages, fmt.Sprintf("%s is %s, %s", r.FullSlotPath(slot), pin, aboutPublic))
		}
	}
	return messages
}
