//go:build e2e

package e2e

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
)

const (
	subnetworkPools = `
pools:
  nodes:    {cidrs: [10.0.0.0/16], size: 24}
  pods:     {cidrs: [10.64.0.0/10], size: 18}
  services: {cidrs: [10.8.0.0/14], size: 22}`

	existingPrivateCluster = threeZones + `
privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 10.9.0.0/28}
ipAllocationPolicy: {clusterIpv4CidrBlock: 10.220.0.0/14, servicesIpv4CidrBlock: 10.224.0.0/20}`

	// The primary range is pinned, as the provider would refuse to change that,
	// and the secondary ranges with it.
	authoredSubnetwork = "{ipCidrRange: 10.200.0.0/24, secondaryIpRange: [{rangeName: pods}, {rangeName: services}]}"
	existingSubnetwork = `
ipCidrRange: 10.200.0.0/24
secondaryIpRange:
- {rangeName: pods, ipCidrRange: 10.204.0.0/18}
- {rangeName: services, ipCidrRange: 10.208.0.0/22}`
)

func TestCoreImportGetsNoUpdate(t *testing.T) {
	t.Parallel()
	// With these names the public cluster draws no range, which would stop the update of its zones.
	const namedRanges = "ipAllocationPolicy: {clusterSecondaryRangeName: pods, servicesSecondaryRangeName: services}"
	ownPolicies := []string{"Observe", "Create", "Update", "LateInitialize"}
	cases := map[string]struct {
		reason                      string
		policies                    []string
		restoreBefore, restoreAfter bool // the first status
	}{
		"DefaultPolicies": {reason: "What the function chose for a new resource never reaches one that exists."},
		"OwnPolicies":     {reason: "The author's own list comes back.", policies: ownPolicies},
		"RestoredEarly":   {reason: "The policies come back though the restore owns the field.", restoreBefore: true},
		"RestoredLater":   {reason: "A restore loses the status, so the resource is imported once more.", restoreAfter: true},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(tc.reason)
			s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
			s.compose(subnetworkPools)
			ids := []string{
				s.seed(namespacedCluster, s.name+"-public", threeZones+"\n"+namedRanges),
				s.seed(namespacedCluster, s.name+"-private", existingPrivateCluster),
				s.seed(namespacedSubnetwork, s.name, existingSubnetwork),
			}
			s.behave(provider.Behaviour{Stopped: tc.restoreBefore})

			composite := s.create(composed{
				"public":     s.resource(namespacedCluster, namedRanges).withExternalName(s.name + "-public").withPolicies(tc.policies),
				"private":    s.resource(namespacedCluster, privateNodes).named(s.name + "-private").withPolicies(tc.policies),
				"subnetwork": s.resource(namespacedSubnetwork, authoredSubnetwork).withExternalName(s.name).withPolicies(tc.policies),
			}.parameters())[0]
			switch {
			case tc.restoreBefore:
				s.restore(composite, latest(s.awaitResources(len(ids), "let go", isLetGo))...)
			case tc.restoreAfter:
				s.restore(composite, latest(s.awaitSettled(len(ids), tc.policies))...)
			}

			s.awaitSettled(len(ids), tc.policies)
			for _, id := range ids {
				s.checkRequests(id)
			}
			s.checkMentions(s.awaitTrue(composite), "10.9.0.0/28", "10.204.0.0/18", "10.208.0.0/22")
		})
	}
}

// Leaving a field out removes nothing that a restore owns, and the provider
// refuses every update while the spec has a range that the cluster lacks.
func TestCoreRestoredImportDropsARangeThatItLacks(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	s.compose("")
	const private = privateNodes + "\n" + threeZones
	id := s.seed(namespacedCluster, s.name, private)
	s.behave(provider.Behaviour{Stopped: true})
	composite := s.create(composed{"cluster": s.resource(namespacedCluster, private).withExternalName(s.name)}.parameters())[0]

	s.restore(composite, s.awaitOne(composite, "let go", isLetGo).Object)

	// It takes two writes after the status: one to own the range, and one to remove it.
	s.awaitOne(composite, "without a range", func(r provider.Resource) bool { return r.Running() && len(r.Latest().Ranges) == 0 })
	imported := s.awaitSettled(1, nil)[0]
	// A range that can't be updated needs no guard: the provider refuses it without a call.
	for _, request := range s.provider.Cloud.Requests(id) {
		if request.Verb != provider.Refuse {
			t.Errorf("%s got the request %v", id, request)
		}
	}
	if got := imported.Latest().Ranges; len(got) > 0 {
		t.Errorf("the spec has the ranges %v, want none", got)
	}
}

// The provider replaces the whole list, so a range that the spec lacks would go.
func TestCoreImportKeepsAnUnlistedSecondaryRange(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	s.compose(subnetworkPools)
	id := s.seed(namespacedSubnetwork, s.name, existingSubnetwork+"\n- {rangeName: unlisted, ipCidrRange: 10.212.0.0/20}")

	s.create(composed{"subnetwork": s.resource(namespacedSubnetwork, authoredSubnetwork).withExternalName(s.name)}.parameters())

	imported := s.awaitSettled(1, nil)[0]
	s.checkRequests(id)
	if got := imported.Latest().Ranges; got["unlisted"] != "10.212.0.0/20" {
		t.Errorf("the spec has the ranges %v, want the unlisted one too", got)
	}
}

func TestCoreOrphanedImportIsNeverDeleted(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		reason        string
		withoutStatus bool
	}{
		"BeforeTheStatus": {reason: "The list that leaves out Update must not override Orphan.", withoutStatus: true},
		"AfterTheStatus":  {reason: "Nor must the list that is given back."},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(tc.reason)
			s := sharedPlane(t).scenario(t, clusterScopedComposite, "resources.tmpl")
			s.compose("")
			id := s.seed(listCluster, s.name, threeZones)
			s.behave(provider.Behaviour{WithoutStatus: tc.withoutStatus})
			composite := s.create(composed{"cluster": s.resource(listCluster, "").withExternalName(s.name).withSpec("deletionPolicy", "Orphan")}.parameters())[0]
			s.awaitOne(composite, "reconciled", isAnswered)
			if !tc.withoutStatus {
				s.awaitSettled(1, nil)
			}

			s.remove(composite)

			gone := s.awaitResources(1, "gone", provider.Resource.Gone)[0]
			s.checkRequests(id)
			for _, v := range gone.Versions {
				if v.Policies.Allow(provider.Delete) {
					t.Errorf("version %s would have been deleted, with the policies %v", v.ID, v.Policies.Management)
				}
			}
		})
	}
}

func TestNamedResourceIsCreatedAsUsual(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	s.compose("")

	s.create(composed{"cluster": s.resource(namespacedCluster, privateNodes).named(s.name)}.parameters())

	created := s.awaitSettled(1, nil)[0]
	s.checkRequests(created.CloudID(), provider.Create)
	s.checkClusters(s.awaitAllocated(1), 1)
	if created.SinceCreation()[0].Policies.Allow(provider.Update) {
		t.Error("it was let go with Update, though it might have existed")
	}
}

func TestProviderWithoutPolicies(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	s.compose("")
	s.behave(provider.Behaviour{WithoutPolicies: true})

	composite := s.create(composed{"cluster": s.resource(namespacedCluster, privateNodes).named(s.name)}.parameters())[0]

	rejected := s.awaitOne(composite, "reconciled", isAnswered)
	s.checkMentions(controlplane.Condition(rejected.Object, "Synced").Message, "the feature is not enabled")
	s.awaitAttention(composite, "imports")
	s.checkMentions(controlplane.Condition(composite, rangesAllocated).Message, "imports")
	s.checkRequests(rejected.CloudID())

	s.compose("imports: Ignore")

	created := s.awaitSettled(1, nil)[0]
	s.checkRequests(created.CloudID(), provider.Create)
	s.awaitAccepted(composite)
	s.checkClusters(s.awaitAllocated(1), 1)
}

// A team that moves to the namespaced kinds has both objects for a while.
func TestSameClusterUnderAnotherObject(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		composite     compositeKind
		kind          managedKind
		privateConfig string
		input         string
	}{
		"OtherNamespace": {composite: namespacedComposite, kind: namespacedCluster, privateConfig: privateNodes},
		"OtherKind":      {composite: clusterScopedComposite, kind: listCluster, privateConfig: listPrivateNodes},
		"ListedKind": {
			composite: clusterScopedComposite, kind: listCluster, privateConfig: listPrivateNodes,
			input: "fleet: {discovery: None, kinds: [{apiVersion: container.gcp.upbound.io/v1beta1, kind: Cluster}]}",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			old := sharedPlane(t).scenario(t, tc.composite, "resources.tmpl")
			old.compose("")
			place := "\nproject: " + provider.Project + "\nnetwork: " + old.name
			owner := old.create(composed{"cluster": old.resource(tc.kind, tc.privateConfig+place+"\n"+threeZones).withExternalName(old.name)}.parameters())[0]
			running := old.awaitSettled(1, nil)[0]
			old.awaitCacheOf(running, owner)
			s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
			s.compose(tc.input)

			composite := s.createIn(namespaces[0], composed{"cluster": s.resource(namespacedCluster, privateNodes+place).withExternalName(old.name)})

			twin := s.awaitSettled(1, nil)[0]
			s.checkRequests(running.CloudID(), provider.Create)
			master := running.Ranges()["master"]
			if slices.ContainsFunc(twin.Versions, func(v provider.Version) bool { return v.Ranges["master"] != "" && v.Ranges["master"] != master }) {
				t.Errorf("it went through %v, want no range but %s", history(twin), master)
			}
			// The condition names the range only once Crossplane's cache has the status.
			s.awaitCondition(composite, rangesAllocated, metav1.ConditionTrue, "NothingToAllocate", master)
			s.awaitWarning(composite, owner.GetName())
		})
	}
}
