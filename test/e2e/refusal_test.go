//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
)

// In these GCP has a range that no object shows, and refuses it to the resource that is given it.

const (
	morePodRanges  = "pools: {pods: {cidrs: [10.64.0.0/10], size: 18, rangeNames: ['pods-*']}, services: {cidrs: [10.8.0.0/14], size: 22}}"
	firstPods      = "10.64.0.0/18"
	drawnSubnet    = "{ipCidrRange: null, secondaryIpRange: [{rangeName: pods}]}"
	masterPinnedTo = "ipAllocationPolicy: {clusterSecondaryRangeName: pods}\nprivateClusterConfig:\n  enablePrivateNodes: true\n  masterIpv4CidrBlock: "
)

// An orphan is a resource that outlives its composite. One that is
// cluster-scoped has deletionPolicy for that, and any other has policies.
type orphan struct {
	kind, forProvider, input string
	policies                 []string
}

var (
	withoutDelete = []string{"Create", "LateInitialize", "Observe", "Update"}

	orphans = []orphan{
		{kind: "Cluster", forProvider: privateNodes, input: subnetworkPools},
		{kind: "Subnetwork", forProvider: drawnSubnet, input: subnetworkPools},
		// Its range counts in every network until its cluster is found, so it shares no pool with another story.
		{kind: "NodePool", forProvider: poolRecipes["OwnRange"], input: "pools: {pods: {cidrs: [10.128.0.0/12], size: 18}}", policies: withoutDelete},
		{kind: "GlobalAddress", forProvider: "{purpose: VPC_PEERING, addressType: INTERNAL, prefixLength: 20}", input: growthPools, policies: withoutDelete},
	}
)

// A race is a create that succeeds with a refused range just as the spec gets another.
type race struct {
	name, kind, forProvider string
	// slot is the range's key in the ledger, and old is what GCP refuses at first.
	slot, old string
	// edit is what the author writes after the refusal. A drawn range needs none.
	edit string
}

var races = []race{
	{name: "DrawnRange", kind: "Cluster", forProvider: privateNodes, slot: "pods", old: firstPods},
	{name: "MovedPin", kind: "Cluster", forProvider: masterPinnedTo + "10.20.0.0/28", slot: "master", old: "10.20.0.0/28", edit: masterPinnedTo + "10.21.0.0/28"},
	{name: "SecondaryRange", kind: "Subnetwork", forProvider: drawnSubnet, slot: "pods", old: firstPods},
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	p, function := storyPlane(t)
	run, wait := sideBySide(t)
	defer wait()
	tell := func(name string, kind compositeKind, input string, story func(*story)) {
		run(name, func(t *testing.T) { story(p.story(t, kind, function, &input)) })
	}
	for _, o := range orphans {
		kind := namespacedComposite
		if o.policies == nil {
			kind = clusterScopedComposite
		}
		tell("Successor/"+o.kind, kind, o.input, o.isSucceeded)
	}
	tell("Burst", namespacedComposite, subnetworkPools, getRoundUnseenRanges)
	tell("Pin", namespacedComposite, "", mendRefusedPin)
	tell("Growth", namespacedComposite, morePodRanges, growPastUnseenRange)
	for _, r := range races {
		tell("Race/"+r.name, namespacedComposite, subnetworkPools, r.endsWithOldRange)
	}
}

func TestCoreRefusedRangeIsDrawnAgain(t *testing.T) {
	t.Parallel()
	// No other test has this pool, so none can hold the range that both composites are to draw.
	s := sharedPlane(t).story(t, namespacedComposite, controlplane.FunctionGKE, new("pools: {nodes: {cidrs: [10.250.0.0/16], size: 24}}"))

	orphan{kind: "Subnetwork", forProvider: "ipCidrRange: null", policies: withoutDelete}.isSucceeded(s)
}

func (o orphan) isSucceeded(s *story) {
	if o.kind == "GlobalAddress" {
		s.prepare(estate{kind: "Subnetwork"})
	} else {
		s.prepare(estate{kind: o.kind})
	}
	if o.kind == "NodePool" {
		// A real provider's next look at the cluster would put the orphan in its status, where the function sees it.
		s.patch(s.resources().Where(isCluster)[0].Object, `{"metadata": {"annotations": {"crossplane.io/paused": "true"}}}`)
	}
	authored, policies := s.manifest(o.kind, s.kind.namespaced, o.forProvider).asReady().withPolicies(o.policies), o.policies
	if o.policies == nil {
		authored, policies = authored.withSpec("deletionPolicy", "Orphan"), defaultPolicies
	}
	first := s.begin(authored)
	left := s.settle(first)
	writes := s.writes(left)
	s.remove(first)
	s.awaitOne(first, "gone", provider.Resource.Gone)
	health := s.watchHealth()

	// Crossplane's cache may show the first for a moment more. A composite that comes so soon is refused nothing, so another follows it.
	var second *unstructured.Unstructured
	var successor provider.Resource
	s.await(func() error {
		second = s.begin(authored)
		successor = s.awaitRecovery(second, policies)
		if !maps.Equal(successor.Ranges(), left.Ranges()) {
			return fmt.Errorf("%s began with %v, and not with the orphan's %v", successor, successor.Ranges(), left.Ranges())
		}
		return nil
	})

	for slot, old := range left.Ranges() {
		s.checkMoved(second, successor, slot, old)
	}
	s.checkGuarded(successor)
	s.checkNoUpdate(successor)
	health.checkShowsRefusal(second, successor)
	if slices.ContainsFunc(successor.Versions, func(v provider.Version) bool { return v.Policies.Allow(provider.Delete) }) {
		s.t.Errorf("%s could once have been deleted in GCP, which its author forbids", successor)
	}
	if diff := cmp.Diff(writes, s.writes(left)); diff != "" {
		s.t.Errorf("the orphan's writes: -before, +now:\n%s", diff)
	}
}

// getRoundUnseenRanges has GCP refuse ranges of both pools, some of them on a second draw.
func getRoundUnseenRanges(s *story) {
	const n = 5
	s.prepare(estate{kind: "Subnetwork"})
	unseen := []string{"10.0.0.0/24", "10.64.0.0/17", "10.0.4.0/23"}
	for _, cidr := range unseen {
		s.obstruct(cidr)
	}
	health := s.watchHealth()

	composites := s.create(times(n, composed{"subject": s.manifest("Subnetwork", true, drawnSubnet)}.parameters())...)

	var all provider.Resources
	var refused []string
	for _, composite := range composites {
		r := s.awaitRecovery(composite, defaultPolicies)
		all, refused = append(all, r), append(refused, refusedOf(r)...)
		s.checkNoUpdate(r)
		if len(refusedOf(r)) > 0 {
			s.checkGuarded(r)
			health.checkShowsRefusal(composite, r)
		}
	}
	for _, cidr := range unseen {
		if !slices.ContainsFunc(refused, func(other string) bool { return overlap(cidr, other) }) {
			s.t.Errorf("no composite met %s, as only %v were refused", cidr, refused)
		}
	}
	s.checkApart(all)
}

func mendRefusedPin(s *story) {
	// The first pin lies in the cluster's own subnet.
	const taken, free = "10.200.0.0/28", "10.21.0.0/28"
	s.prepare(estate{kind: "Cluster"})
	health := s.watchHealth()
	composite := s.begin(s.manifest("Cluster", true, masterPinnedTo+taken))
	s.awaitCondition(composite, rangesAllocated, metav1.ConditionFalse, "RefusedByGCP", taken)
	s.reconcileOne(composite)
	s.awaitProvider()
	if stuck := s.resourcesOf(composite)[0]; len(valuesOf(stuck, "master")) != 1 {
		s.t.Errorf("the pin moved by itself: %v", history(stuck))
	}

	s.rewrite(composite, s.manifest("Cluster", true, masterPinnedTo+free))

	mended := s.awaitRecovery(composite, defaultPolicies)
	if diff := cmp.Diff([]string{taken, free}, valuesOf(mended, "master")); diff != "" {
		s.t.Errorf("master ranges: -want, +got:\n%s", diff)
	}
	if got := s.resourcesOf(composite); len(got) != 1 {
		s.t.Errorf("the composite has had %v, want one cluster", got)
	}
	s.checkGuarded(mended)
	s.checkNoUpdate(mended)
	health.checkShowsRefusal(composite, mended)
}

func growPastUnseenRange(s *story) {
	const list, taken = "secondaryIpRange: [{rangeName: pods}, {rangeName: services}", "10.64.64.0/18"
	s.prepare(estate{kind: "Subnetwork"})
	s.obstruct(taken)
	composite := s.begin(s.manifest("Subnetwork", true, list+"]").asReady())
	before := s.settle(composite).Latest().Ranges
	health := s.watchHealth()

	s.rewrite(composite, s.manifest("Subnetwork", true, list+", {rangeName: pods-2}]").asReady())

	s.awaitOne(composite, "grown in GCP", func(r provider.Resource) bool { return inGCP(r)["pods-2"] != "" })
	grown := s.awaitRecovery(composite, defaultPolicies)
	s.checkMoved(composite, grown, "pods-2", taken)
	health.checkShowsRefusal(composite, grown)
	updates := s.updates(grown)
	if len(updates) < 2 {
		s.t.Errorf("GCP got the updates %q, want one that it refused and one that it granted", updates)
	}
	for _, name := range []string{"pods", "services"} {
		if got := valuesOf(grown, name); !slices.Equal(got, []string{before[name]}) {
			s.t.Errorf("the range %s went through %v", name, got)
		}
		for _, update := range updates {
			if !strings.Contains(update, before[name]) {
				s.t.Errorf("GCP got an update without the range %s, %s: %s", name, before[name], update)
			}
		}
	}
}

func (r race) endsWithOldRange(s *story) {
	s.prepare(estate{kind: r.kind})
	removeObstacle := s.obstruct(r.old)
	gate := s.shutGate()
	composite := s.begin(s.manifest(r.kind, true, r.forProvider))
	// The composite is paused until a retry is under way, as it would otherwise move the range before that.
	s.awaitWriteAt(gate)
	s.patch(composite, `{"metadata": {"annotations": {"crossplane.io/paused": "true"}}}`)
	s.awaitCondition(composite, "Synced", metav1.ConditionFalse, "ReconcilePaused")
	s.await(func() error { return s.admitUntilRefused(gate, composite) })
	s.awaitWriteAt(gate)
	if r.edit != "" {
		s.rewrite(composite, s.manifest(r.kind, true, r.edit))
	}
	s.resume(composite)
	moved := s.awaitOne(composite, "given another range", func(now provider.Resource) bool { return len(valuesOf(now, r.slot)) > 1 })
	s.checkMentions(moved.Object.GetAnnotations()[formerAnnotation], r.old)

	removeObstacle()
	gate.Open()

	ended := s.awaitSpecOfGCP(composite, defaultPolicies)
	if diff := cmp.Diff([]string{r.old, moved.Latest().Ranges[r.slot], r.old}, valuesOf(ended, r.slot)); diff != "" {
		s.t.Errorf("%s ranges: -want, +got:\n%s", r.slot, diff)
	}
	s.checkGuarded(ended)
	s.checkNoUpdate(ended)
	s.awaitCondition(composite, rangesAllocated, metav1.ConditionTrue, "Allocated", r.old)
	if r.edit == "" {
		s.awaitAccepted(composite)
	} else {
		s.awaitAttention(composite, r.old, moved.Latest().Ranges[r.slot])
	}
}
