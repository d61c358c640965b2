//go:build e2e

package e2e

import (
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/controlplane/provider"
)

// An estate is a resource that GCP has, and what its author writes for it. Both are forProvider in YAML.
type estate struct {
	name, kind       string
	actual, authored string
	// inCluster is more forProvider for a NodePool's cluster.
	inCluster string
	// needsPool says that the author leaves a range open, and wantsWrite that the author asks for a change.
	needsPool, wantsWrite bool
}

const (
	regional       = "location: " + region + "\n"
	dataplaneV2    = "datapathProvider: ADVANCED_DATAPATH\n"
	closedEndpoint = "privateClusterConfig: {enablePrivateNodes: true, enablePrivateEndpoint: true}"
	closedCluster  = "privateClusterConfig: {enablePrivateNodes: true, enablePrivateEndpoint: true, masterIpv4CidrBlock: 10.9.0.0/28}" + officeOnly
	// provider-upjet-gcp v3.0.0 panics on a nodeConfig that has no kubeletConfig.
	l4Nodes = "nodeConfig: {machineType: g2-standard-8, guestAccelerator: [{type: nvidia-l4, count: 1}], kubeletConfig: {cpuManagerPolicy: static, cpuCfsQuota: true}}\n"
	// withoutL4 gives a cluster in the story's zone two more, of which the last has no L4.
	withoutL4 = "nodeLocations: [us-central1-b, us-central1-f]"
	twoRanges = "secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.204.0.0/16}, {rangeName: more, ipCidrRange: 10.208.0.0/16}]"
)

// The clusters are zonal unless they say otherwise, so that no choice of zones brings the guard.
var estates = []estate{
	{name: "OtherZones", kind: "Cluster", actual: regional + threeZones, authored: regional},
	{name: "AuthorsZones", kind: "Cluster", actual: regional + threeZones, authored: regional + "nodeLocations: [us-central1-a, us-central1-b]", wantsWrite: true},
	{name: "DualStack", kind: "Cluster", actual: dataplaneV2 + "ipAllocationPolicy: {stackType: IPV4_IPV6, clusterIpv4CidrBlock: 10.220.0.0/14}", authored: dataplaneV2},
	{name: "MorePodRanges", kind: "Cluster", actual: "ipAllocationPolicy: {clusterSecondaryRangeName: pods, additionalPodRangesConfig: {podRangeNames: [more]}}"},
	{name: "PrivateEndpoint", kind: "Cluster", actual: closedCluster},
	{name: "AuthorizedNetworks", kind: "Cluster", actual: closedCluster, authored: closedEndpoint},
	{name: "UnlistedRange", kind: "Subnetwork", actual: twoRanges, authored: "secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.204.0.0/16}]"},
	{name: "OpenRange", kind: "Subnetwork", actual: twoRanges, authored: "secondaryIpRange: [{rangeName: pods}]", needsPool: true},
	{name: "PublicNodes", kind: "NodePool", actual: "networkConfig: {podRange: more, enablePrivateNodes: false}", authored: "networkConfig: {podRange: more}"},
	{name: "GPUZones", kind: "NodePool", actual: l4Nodes + "nodeLocations: [us-central1-b]", authored: l4Nodes, inCluster: withoutL4},
}

// A wayIn is how a resource comes under a composite.
type wayIn struct {
	name      string
	composite compositeKind
	// fits is nil for a way that any estate may take.
	fits func(estate) bool
	// take has GCP get the resource, brings it in, and returns its composite.
	take func(*story, estate) *unstructured.Unstructured
}

// A NodePool's project and scope are its cluster's.
func isNoPool(has estate) bool { return has.kind != "NodePool" }

var waysIn = []wayIn{
	{name: "ExternalName", composite: namespacedComposite, take: func(s *story, has estate) *unstructured.Unstructured {
		return s.begin(s.madeElsewhere(has).withExternalName(s.name))
	}},
	{name: "MetadataName", composite: namespacedComposite, take: func(s *story, has estate) *unstructured.Unstructured {
		return s.begin(s.madeElsewhere(has).named(s.name))
	}},
	{name: "ObserveFirst", composite: namespacedComposite, take: observeFirst},
	{name: "Restore", composite: namespacedComposite, take: restoreMidImport},
	{name: "FailedCreate", composite: namespacedComposite, fits: isNoPool, take: failInAnotherProject},
	{name: "UnnamedOrphan", composite: clusterScopedComposite, fits: isNoPool, take: orphanAndRollBack},
	{name: "Move", composite: namespacedComposite, fits: isNoPool, take: moveToNamespaced},
	// For a Subnetwork, this would be the author's order to delete a range.
	{name: "SpecTrimmed", composite: namespacedComposite, fits: func(has estate) bool { return has.kind != "Subnetwork" }, take: trimRunningSpec},
}

func observeFirst(s *story, has estate) *unstructured.Unstructured {
	composite := s.begin(s.madeElsewhere(has).withExternalName(s.name).withPolicies([]string{"Observe"}))
	s.awaitOne(composite, "observed", provider.Resource.Running)
	s.reconcileAll()
	s.rewrite(composite, s.manifest(has.kind, true, has.authored).withExternalName(s.name))
	return composite
}

// restoreMidImport goes back to a backup from the moment that the resource was let go.
func restoreMidImport(s *story, has estate) *unstructured.Unstructured {
	composite := s.begin(s.madeElsewhere(has).withExternalName(s.name))
	s.restore(composite, s.settle(composite).SinceCreation()[0].Object)
	return composite
}

func failInAnotherProject(s *story, has estate) *unstructured.Unstructured {
	right := s.madeElsewhere(has).withExternalName(s.name)
	composite := s.begin(s.manifest(has.kind, true, has.authored+"\nproject: mistyped-"+s.name).withExternalName(s.name))
	// A real provider may show the failure only on its next try, half a minute later.
	s.awaitOne(composite, "past a create", func(r provider.Resource) bool { return !meta.GetExternalCreateSucceeded(r.Object).IsZero() })
	s.rewrite(composite, right)
	return composite
}

// orphanAndRollBack has a bad change drop the resource. Crossplane gives the one that comes back the same name.
func orphanAndRollBack(s *story, has estate) *unstructured.Unstructured {
	composite := s.begin(s.manifest(has.kind, false, has.actual).withSpec("deletionPolicy", "Orphan"))
	first := s.settle(composite)
	s.countFrom(first)
	s.rewrite(composite, nil)
	// Crossplane deletes in the foreground, and there is no garbage collector to end that.
	s.awaitResources(1, "being deleted", func(r provider.Resource) bool {
		return r.Object.GetDeletionTimestamp() != nil && r.Object.GetUID() == first.Object.GetUID()
	})
	s.lose(first.Object)
	s.rewrite(composite, s.manifest(has.kind, false, has.authored).withSpec("deletionPolicy", "Orphan"))
	if again := s.awaitOne(composite, "running", provider.Resource.Running); again.Object.GetName() != first.Object.GetName() {
		s.t.Fatalf("%s came back as %s, so it imports nothing", first, again)
	}
	return composite
}

func moveToNamespaced(s *story, has estate) *unstructured.Unstructured {
	s.countFrom(s.makeAlone(s.manifest(has.kind, false, has.actual), s.name))
	return s.begin(s.manifest(has.kind, true, has.authored).withExternalName(s.name))
}

// trimRunningSpec has the author remove fields from a resource that the composite has made.
func trimRunningSpec(s *story, has estate) *unstructured.Unstructured {
	composite := s.begin(s.manifest(has.kind, true, has.actual))
	s.countFrom(s.settle(composite))
	s.rewrite(composite, s.manifest(has.kind, true, has.authored))
	return composite
}

// prepare makes what an estate's resource lies in. Only a NodePool's cluster stays in the control plane.
func (s *story) prepare(has estate) {
	kinds := []string{"Network", "Subnetwork", "Cluster", "NodePool"}
	fields := map[string]string{"Network": "autoCreateSubnetworks: false", "Subnetwork": twoRanges, "Cluster": privateNodes + "\nipAllocationPolicy: {clusterSecondaryRangeName: pods}\n" + has.inCluster}
	for _, kind := range kinds[:slices.Index(kinds, has.kind)] {
		if made := s.makeAlone(s.manifest(kind, true, fields[kind]), s.name); kind != "Cluster" {
			s.lose(made.Object)
		}
	}
}

// madeElsewhere has GCP get an estate's resource, as from Terraform, and returns the author's manifest.
func (s *story) madeElsewhere(has estate) resource {
	made := s.makeAlone(s.manifest(has.kind, true, has.actual), s.name)
	s.lose(made.Object)
	s.countFrom(made)
	return s.manifest(has.kind, true, has.authored)
}
