package function

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/go-logr/logr/funcr"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protojson"

	"function-gke/internal/gke"
	"function-gke/test/support/gcptest"
)

// A reader is a function that reads a stand-in for GCP.
type reader struct {
	*gcptest.Server
	function *Function
	key      []byte

	mu sync.Mutex
	// said has the log and every response.
	said strings.Builder
}

// newReader has a key of the project "home". When the test ends, no secret may have been said.
func newReader(t *testing.T) *reader {
	t.Helper()
	r := &reader{Server: gcptest.Start(t), function: testFunction()}
	r.Setenv(t)
	r.key = r.Key("home")
	r.function.log = logging.NewLogrLogger(funcr.New(func(_, line string) { r.say(line) }, funcr.Options{Verbosity: 9}))
	if err := r.function.gcpEndpoint.UnmarshalText([]byte(r.URL)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, secret := range r.Secrets() {
			if strings.Contains(r.said.String(), secret) {
				t.Errorf("the log or a response holds the secret %.12s...", secret)
			}
		}
	})
	return r
}

func (r *reader) say(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.said.WriteString(text)
}

func (r *reader) run(t *testing.T, w world, function caller) step {
	t.Helper()
	req := w.request(t)
	if r.key != nil {
		data := &fnv1.CredentialData{Data: map[string][]byte{"credentials": r.key}}
		req.Credentials = map[string]*fnv1.Credentials{"gcp": {Source: &fnv1.Credentials_CredentialData{CredentialData: data}}}
	}
	s := plane{fleet: w.fleet(), function: function}.run(t, req)
	for _, rsp := range s.responses {
		r.say(protojson.Format(rsp))
	}
	return s
}

func (r *reader) check(t *testing.T, c testCase) step {
	t.Helper()
	if c.Input == nil {
		c.Input = object{}
	}
	if c.Input["gcp"] == nil {
		c.Input["gcp"] = object{"read": true}
	}
	w := c.world()
	s := r.run(t, w, r.function.RunFunction)
	c.checkResources(t, w, s.last())
	c.checkPlan(t, s.last())
	c.checkMessages(t, s.last())
	checkEveryResponseIsSafe(t, w, s)
	return s
}

// reconcile returns the last response of each of some reconciles in a row. The composite keeps its condition between them.
func (r *reader) reconcile(t *testing.T, w world, times int) (responses []*fnv1.RunFunctionResponse, _ world) {
	t.Helper()
	for range times {
		rsp := r.run(t, w, r.function.RunFunction).last()
		responses, w = append(responses, rsp), w.applied(rsp).withCondition(rsp.GetConditions()[0], 1)
	}
	return responses, w
}

func TestWhatGCPHas(t *testing.T) {
	r := newReader(t)
	r.SetPageSize(1)
	r.Add("home",
		gcptest.Subnet("vpc", "us-east1", "terraform", "172.16.0.0/28").Secondary("pods", "172.16.0.16/28"),
		gcptest.SubnetRoute("vpc", "to-terraform", "172.16.0.0/28"),
		gcptest.PeerRoute("vpc", "orphan", "172.16.0.32/28"),
		gcptest.Address("vpc", "sql", "172.16.0.48/28"),
		gcptest.InternalRange("vpc", "planned", "172.16.0.64/28"),
		gcptest.StaticRoute("vpc", "vpn", "172.16.0.80/28"),
		gcptest.Router("vpc", "us-east1", "on-premises", "172.16.0.96/28", "172.16.0.0/12"),
		gcptest.StaticRoute("vpc", "internet", "0.0.0.0/0"),
		gcptest.StaticRoute("routed", "on-premises", "172.16.0.0/16"),
		gcptest.Subnet("other", "us-east1", "elsewhere", "172.16.0.112/28"),
	)
	r.Add("host", gcptest.Subnet("vpc", "us-east1", "shared", "172.16.0.0/24"))
	r.Add(gcptest.DefaultProject, gcptest.Subnet("vpc", "us-east1", "default", "172.16.0.0/23"))

	cluster := func(master string, fields object) map[string]shorthand {
		return map[string]shorthand{"c": {Master: master, For: fields}}
	}
	master := func(cidr string) map[string]object { return map[string]object{"c": {"$master": cidr}} }
	vpc, namedPods := object{"network": "vpc"}, object{"clusterSecondaryRangeName": "pods"}
	subnet := func(name string, fields object) map[string]shorthand {
		fields["region"], fields["network"] = "us-east1", "vpc"
		return map[string]shorthand{"s": {Kind: "Subnetwork", Name: name, For: fields}}
	}
	for name, c := range map[string]testCase{
		"AllIsAvoidedButSummaries":    {Desired: cluster("auto", vpc), Want: master("172.16.0.112/28")},
		"TheNetworksProjectIsRead":    {Desired: cluster("auto", object{"project": "home", "network": "projects/host/global/networks/vpc", "ipAllocationPolicy": namedPods}), Want: master("172.16.1.0/28")},
		"TheInputsProjectIsRead":      {Input: object{"gcp": object{"read": true, "project": "host"}}, Desired: cluster("auto", vpc), Want: master("172.16.1.0/28")},
		"TheProviderConfigsIfItShows": {Desired: cluster("auto", vpc), Fleet: []shorthand{{State: "Running", At: object{"project": "host"}}}, Want: master("172.16.1.0/28")},
		"NotUnlessAskedFor":           {Input: object{"gcp": object{"project": "host"}}, Desired: cluster("auto", vpc), Want: master("172.16.0.0/28")},
		"ASubnetBarsAPin":             {Desired: cluster("172.16.0.16/28", vpc), Refused: []string{"terraform"}},
		"APeersSubnetBarsAPin":        {Desired: cluster("172.16.0.32/28", vpc), Refused: []string{"orphan"}},
		"AnAddressBarsAPin":           {Desired: cluster("172.16.0.48/28", vpc), Refused: []string{"sql"}},
		"AnInternalRangeBarsAPin":     {Desired: cluster("172.16.0.64/28", vpc), Refused: []string{"planned"}},
		"SoDoesAnEqualRoute":          {Desired: cluster("172.16.0.80/28", vpc), Refused: []string{"vpn"}},
		"AndALearnedOne":              {Desired: cluster("172.16.0.96/28", vpc), Refused: []string{"learned"}},
		"AProposalMovesOffIt": {
			Desired: cluster("auto", vpc), Observed: map[string]shorthand{"c": {Master: "172.16.0.48/28", State: "Proposed", Chosen: []string{"master"}, For: vpc}},
			Want: master("172.16.0.112/28"),
		},
		"AListedSubnetIsAnImport": {
			Input: object{"pools": object{"nodes": object{"cidrs": []any{"10.0.0.0/16"}}}}, Desired: subnet("terraform", object{}),
			Want: map[string]object{"s": {"ipCidrRange": "172.16.0.0/28"}}, State: map[string]string{"s": "Bound"},
		},
		"NotInAnotherNetworkOfAGuessedProject": {
			Input: object{"pools": object{"nodes": object{"cidrs": []any{"10.0.0.0/16"}}}}, Desired: subnet("elsewhere", object{}),
			Want: map[string]object{"s": {"ipCidrRange": "10.0.0.0/22"}}, State: map[string]string{"s": "Proposed"},
		},
		"NorIfAManagedSubnetHasItsRange": {
			Input: object{"pools": object{"nodes": object{"cidrs": []any{"10.0.0.0/16"}}}}, Desired: subnet("terraform", object{}),
			Fleet: []shorthand{{Kind: "Subnetwork", For: object{"network": "vpc", "ipCidrRange": "172.16.0.0/24"}}},
			Want:  map[string]object{"s": {"ipCidrRange": "10.0.0.0/22"}}, State: map[string]string{"s": "Proposed"},
		},
		"TheNetworksProviderConfigCounts": {
			Desired: cluster("auto", object{"networkRef": object{"name": "vpc"}}),
			Fleet: []shorthand{
				{Kind: "Network", Name: "vpc", Spec: object{"providerConfigRef": object{"name": "host"}}},
				{State: "Running", Spec: object{"providerConfigRef": object{"name": "host"}}, At: object{"project": "host"}},
				{State: "Running", At: object{"project": "home"}},
			},
			Want: master("172.16.1.0/28"),
		},
		"APartOfTheDefaultPoolIsNoSummary": {Desired: cluster("auto", object{"network": "routed"}), Want: master("172.18.0.0/28")},
		"ItsPinIsNoConflict":               {Desired: subnet("terraform", object{"ipCidrRange": "172.16.0.0/28"}), State: map[string]string{"s": "Bound"}},
		"AProjectIsNoPath": {
			Desired: cluster("auto", object{"project": "home/global/routes?", "network": "vpc"}), Reason: "UnreadableGCP",
			Says: []string{"is no project's ID"},
		},
	} {
		t.Run(name, func(t *testing.T) { r.check(t, c) })
	}

	t.Run("DefaultCredentials", func(t *testing.T) {
		r.key = nil
		r.check(t, testCase{Desired: cluster("auto", vpc), Want: master("172.16.2.0/28")})
	})
}

// shop is a private cluster that has its name in GCP.
func shop(master string, fields object) map[string]shorthand {
	all := object{"network": "vpc", "location": "us-central1"}
	maps.Copy(all, fields)
	return map[string]shorthand{"c": {Name: "shop", Master: master, For: all}}
}

func listedShop(network string) gcptest.Item {
	return gcptest.Cluster(network, "us-central1", "shop", "10.64.0.0/18").Private("172.16.0.0/28").With("locations", []any{"us-central1-a"})
}

func readingWithPods() object {
	return object{"gcp": object{"read": true}, "pools": object{"pods": object{"cidrs": []any{"10.64.0.0/10"}}}}
}

func TestADrawAvoidsARoutesBasedCluster(t *testing.T) {
	r := newReader(t)
	r.Add("home", gcptest.Cluster("vpc", "us-east1", "old", "10.64.0.0/14"), gcptest.StaticRoute("vpc", "gke-old-node", "10.64.0.0/24"))
	r.check(t, testCase{
		Input: readingWithPods(), Desired: shop("auto", nil), Lacks: []string{"weren't read"},
		Want: map[string]object{"c": {"ipAllocationPolicy.clusterIpv4CidrBlock": "10.68.0.0/18"}},
	})
}

// listingShop has the cluster in two projects, each with the routes to it.
func listingShop(t *testing.T) *reader {
	t.Helper()
	r := newReader(t)
	r.Add("home", listedShop("vpc"), gcptest.PeerRoute("vpc", "to-shop", "172.16.0.0/28"), gcptest.StaticRoute("vpc", "gke-shop-node", "10.64.1.0/24"))
	r.Add("service", listedShop(sharedVPC))
	r.Add("host", gcptest.PeerRoute("shared", "to-shop", "172.16.0.0/28"))
	return r
}

const sharedVPC = "projects/host/global/networks/shared"

var guarded = []any{"Observe", "Create", "Delete", "LateInitialize"}

func TestAnImportMayPinTheRangesThatGKEListsForIt(t *testing.T) {
	named, pods := object{"clusterSecondaryRangeName": "pods"}, object{"clusterIpv4CidrBlock": "10.64.0.0/18"}
	running := shorthand{State: "Running", For: object{"network": "other"}, At: object{"project": "service"}}
	external := shop("172.16.0.0/28", object{"network": "projects/home/global/networks/vpc", "ipAllocationPolicy": pods})["c"]
	external.Name, external.Metadata = "import", object{"annotations": object{"crossplane.io/external-name": "shop"}}
	for name, c := range map[string]testCase{
		"ItsMasterRange":       {Desired: shop("172.16.0.0/28", nil)},
		"InItsProject":         {Desired: shop("172.16.0.0/28", object{"project": "home"})},
		"ItsPodRange":          {Desired: shop("172.16.0.0/28", object{"ipAllocationPolicy": pods})},
		"OverItsNodesRoutes":   {Desired: shop("172.16.0.0/28", object{"project": "home", "ipAllocationPolicy": pods})},
		"ByItsExternalName":    {Desired: map[string]shorthand{"c": external}},
		"InAServiceProject":    {Desired: shop("172.16.0.0/28", object{"project": "service", "network": sharedVPC, "ipAllocationPolicy": named})},
		"InItsProviderConfigs": {Desired: shop("172.16.0.0/28", object{"network": sharedVPC, "ipAllocationPolicy": named}), Fleet: []shorthand{running}},
	} {
		t.Run(name, func(t *testing.T) {
			r := listingShop(t)
			c.Input, c.State = readingWithPods(), map[string]string{"c": "Proposed"}
			r.check(t, c)
			if reads := r.Reads(gcptest.ListSubnets); reads != 1 {
				t.Errorf("Compute was read %d times, but only the network's project has its role", reads)
			}
			responses, _ := r.reconcile(t, c.world(), 2)
			checkValues(t, map[string]object{"c": {"$master": "172.16.0.0/28", "$state": nil, "/spec.managementPolicies": guarded}}, responses[1])
		})
	}
}

// The listed cluster may be a leftover that somebody deletes before a provider looks.
func TestAListedClusterLeavesNoNewOneWithoutRanges(t *testing.T) {
	for name, desired := range map[string]map[string]shorthand{
		"InItsProject":      shop("auto", object{"project": "home"}),
		"InAGuessedProject": shop("auto", object{"ipAllocationPolicy": object{"servicesIpv4CidrBlock": "34.118.224.0/20"}}),
	} {
		t.Run(name, func(t *testing.T) {
			responses, _ := listingShop(t).reconcile(t, testCase{Input: readingWithPods(), Desired: desired}.world(), 2)
			want := object{"$master": "172.16.0.16/28", "ipAllocationPolicy.clusterIpv4CidrBlock": "10.64.64.0/18", "$state": nil, "/spec.managementPolicies": guarded}
			checkValues(t, map[string]object{"c": want}, responses[1])
		})
	}
}

func TestWithoutAGuardAListedClusterIsWrittenAsItsAuthorWroteIt(t *testing.T) {
	for field, value := range map[string]string{"reservation": "Immediate", "imports": "Ignore"} {
		for _, master := range []string{"auto", "172.16.0.0/28", ""} {
			t.Run(field+"/"+master, func(t *testing.T) {
				c := testCase{Input: readingWithPods(), Desired: shop(master, object{"project": "home"})}
				c.Input[field] = value
				w := c.world()
				responses, _ := listingShop(t).reconcile(t, w, 3)
				for i, rsp := range responses {
					written := rsp.GetDesired().GetResources()["c"].GetResource().AsMap()
					if diff := cmp.Diff(w.desired["c"]["spec"], written["spec"]); diff != "" {
						t.Errorf("reconcile %d (-authored +written):\n%s", i+1, diff)
					}
				}
			})
		}
	}
}

func TestAListingDoesNotEndTheWaitForAnotherObject(t *testing.T) {
	desired := shop("auto", object{"project": "home"})
	first := shorthand{Name: "first", Metadata: object{"annotations": object{"crossplane.io/external-name": "shop"}}, Master: "172.16.0.0/28", State: "Running", For: desired["c"].For}
	for _, imports := range []string{"Guard", "Ignore"} {
		listingShop(t).check(t, testCase{
			Input: object{"imports": imports}, Desired: desired, Fleet: []shorthand{first},
			State: map[string]string{"c": "Blocked"}, Says: []string{"waiting until that has a status"},
		})
	}
}

func TestAnotherClusterOfTheSameNameIsNoImport(t *testing.T) {
	ofHost := object{"providerConfigRef": object{"name": "host"}}
	tenants := shorthand{Name: "theirs", Metadata: object{"annotations": object{"crossplane.io/external-name": "shop"}}, Spec: ofHost, Master: "172.16.0.0/28", State: "Running", For: shop("", nil)["c"].For}
	withStatus := tenants
	withStatus.At = object{"project": "home", "id": "projects/home/locations/us-central1/clusters/shop"}
	for name, c := range map[string]testCase{
		"InAnotherLocation": {Desired: shop("auto", object{"location": "us-east1"})},
		"InTheHostProject": {
			Desired: shop("auto", object{"network": nil, "networkRef": object{"name": "vpc"}}),
			Fleet:   []shorthand{{Kind: "Network", Name: "vpc", Spec: ofHost}},
		},
		"AnotherTenantsInAGuessedProject": {Desired: shop("auto", nil), Fleet: []shorthand{withStatus}},
		"OneThatAnotherTenantIsCreating":  {Desired: shop("auto", nil), Fleet: []shorthand{tenants}},
	} {
		for _, reservation := range []string{"Confirmed", "Immediate"} {
			t.Run(name+"/"+reservation, func(t *testing.T) {
				r := newReader(t)
				r.Add("home", listedShop("vpc"))
				c.Input = object{"reservation": reservation, "gcp": object{"read": true}}
				responses, _ := r.reconcile(t, c.world(), 3)
				checkValues(t, map[string]object{"c": {"$master": "172.16.0.16/28", "$state": nil}}, responses[2])
			})
		}
	}
}

func TestAPinIsRefusedForAnyOtherListedCluster(t *testing.T) {
	tenants := shorthand{
		Name: "theirs", Metadata: object{"annotations": object{"crossplane.io/external-name": "shop"}}, Spec: object{"providerConfigRef": object{"name": "theirs"}},
		Master: "172.16.0.0/28", State: "Running", For: shop("", nil)["c"].For, At: object{"project": "home", "id": "projects/home/locations/us-central1/clusters/shop"},
	}
	onSharedVPC := shop("172.16.0.0/28", object{"network": "projects/home/global/networks/vpc", "ipAllocationPolicy": object{"clusterSecondaryRangeName": "pods"}})
	external := onSharedVPC["c"]
	external.Name, external.Metadata = "import", tenants.Metadata
	showsProject := shorthand{State: "Running", For: object{"network": "other"}, At: object{"project": "team"}}
	for name, c := range map[string]testCase{
		"InAnUnknownProject":   {Desired: onSharedVPC, Says: []string{"If this is an import, give it the project"}},
		"InItsProviderConfigs": {Desired: map[string]shorthand{"c": external}, Fleet: []shorthand{showsProject}},
		"InAPeeredNetwork":     {Desired: shop("172.16.0.0/28", object{"project": "home", "network": "staging"}), Input: object{"fleet": object{"peered": []any{[]any{"vpc", "staging"}}}}},
		"ForAnotherUse":        {Desired: shop("", object{"ipAllocationPolicy": object{"servicesIpv4CidrBlock": "10.64.0.0/18"}})},
		"InAnotherLocation":    {Desired: shop("172.16.0.0/28", object{"location": "us-east1"})},
		"InAnotherProject":     {Desired: shop("172.16.0.0/28", object{"project": "team", "network": "projects/home/global/networks/vpc", "ipAllocationPolicy": object{"clusterSecondaryRangeName": "pods"}})},
		"AnotherTenants":       {Desired: shop("172.16.0.0/28", nil), Fleet: []shorthand{tenants}},
		"AnotherRange":         {Desired: shop("", object{"ipAllocationPolicy": object{"clusterIpv4CidrBlock": "10.64.0.0/19"}})},
	} {
		c.Refused = []string{"overlaps"}
		t.Run(name, func(t *testing.T) { listingShop(t).check(t, c) })
	}
}

func TestANewNodePoolOfAListedPrivateClusterIsNeverPublic(t *testing.T) {
	pool := func(fields object) shorthand {
		fields["networkConfig"] = object{"createPodRange": true, "podRange": "more", "podIpv4CidrBlock": "10.65.0.0/18"}
		return shorthand{Kind: "NodePool", For: fields}
	}
	imported := shop("", object{"project": "home"})["c"]
	for name, desired := range map[string]map[string]shorthand{
		"BesideItsImport": {"c": imported, "p": pool(object{"clusterRef": object{"name": "shop"}})},
		"ByItsNameInGCP":  {"p": pool(object{"cluster": "shop", "location": "us-central1", "project": "home"})},
	} {
		for _, reservation := range []string{"Confirmed", "Immediate"} {
			t.Run(name+"/"+reservation, func(t *testing.T) {
				r := newReader(t)
				r.Add("home", listedShop("vpc"))
				c := testCase{Input: readingWithPods(), Desired: desired}
				c.Input["reservation"] = reservation
				responses, _ := r.reconcile(t, c.world(), 3)
				for _, rsp := range responses {
					written, _ := gke.View(rsp.GetDesired().GetResources()["p"].GetResource().AsMap())
					if written.State() == gke.Bound && !written.SpecIsTrue(gke.PrivateNodes) {
						t.Errorf("it is bound with public nodes: %v", rsp.GetConditions())
					}
				}
			})
		}
	}
}

func TestAClusterThatIsBeingDeletedIsNoImport(t *testing.T) {
	r := newReader(t)
	r.Add("home", listedShop("vpc").With("status", "STOPPING"), gcptest.PeerRoute("vpc", "to-shop", "172.16.0.0/28"))
	r.check(t, testCase{
		Input: object{"reservation": "Immediate"}, Desired: shop("auto", object{"project": "home"}),
		Want: map[string]object{"c": {"$master": "172.16.0.16/28"}},
	})

	c := testCase{Input: readingWithPods(), Desired: shop("auto", nil), State: map[string]string{"c": "Blocked"}, Reason: "Waiting", Says: []string{"is being deleted"}}
	r.check(t, c)
	_, w := r.reconcile(t, c.world(), 1)
	r.Remove("home", "shop")
	r.Remove("home", "to-shop")
	responses, _ := r.reconcile(t, w, 2)
	checkValues(t, map[string]object{"c": {"$master": "172.16.0.0/28", "$state": nil}}, responses[1])
}

func TestAClusterThatItsCompositeHasJustCreatedKeepsItsRanges(t *testing.T) {
	r := newReader(t)
	r.Add("home", listedShop("vpc").With("status", "PROVISIONING"), gcptest.PeerRoute("vpc", "to-shop", "172.16.0.0/28"))
	observed := func(state string) map[string]shorthand {
		return map[string]shorthand{"c": {Name: "shop", Master: "172.16.0.0/28", State: state, Chosen: []string{"master"}, For: shop("", nil)["c"].For}}
	}
	withSibling := shop("auto", nil)
	withSibling["new"] = shorthand{Master: "auto", For: object{"network": "vpc"}}
	kept := object{"$master": "172.16.0.0/28", "$state": nil}
	const version = "/metadata.resourceVersion"
	for name, c := range map[string]testCase{
		"WhileASiblingReads":  {Desired: withSibling, Observed: observed("Running"), Want: map[string]object{"c": kept, "new": {"$master": "172.16.0.16/28"}}},
		"WhenItGainsAProject": {Desired: shop("auto", object{"project": "home"}), Observed: observed("Running"), Want: map[string]object{"c": kept}},
		// A write from a stale cache must fail.
		"SeenAsAProposal": {Desired: shop("auto", nil), Observed: observed("Proposed"), Want: map[string]object{"c": {version: "7"}}},
		"NotSeenAtAll":    {Desired: shop("auto", object{"project": "home"}), Want: map[string]object{"c": {version: "1"}}},
	} {
		t.Run(name, func(t *testing.T) { r.check(t, c) })
	}
}

func TestClustersThatMayNotBeListedLeaveANote(t *testing.T) {
	const note = `GKE's clusters weren't read when ranges were last checked, as clusters.list (permission container.clusters.list) in the project "home" was denied`
	r := newReader(t)
	r.Add("home", gcptest.PeerRoute("vpc", "to-shop", "172.16.0.0/28"))
	r.Fail(gcptest.Denied, gcptest.ListClusters)
	r.check(t, testCase{Desired: shop("172.16.0.0/28", nil), Refused: []string{"to-shop"}, Says: []string{note}})

	responses, w := r.reconcile(t, testCase{Input: object{"gcp": object{"read": true}}, Desired: shop("auto", nil)}.world(), 4)
	checkValues(t, map[string]object{"c": {"$master": "172.16.0.16/28", "$state": nil}}, responses[1])
	bound := responses[1].GetConditions()[0].GetMessage()
	for i, rsp := range responses {
		if message := rsp.GetConditions()[0].GetMessage(); strings.Count(message, note) != 1 || i > 0 && message != bound {
			t.Errorf("reconcile %d says: %s", i+1, message)
		}
	}

	r.Recover()
	w.desired["new"] = shorthand{Master: "auto"}.expand()
	responses, _ = r.reconcile(t, w, 1)
	if message := responses[0].GetConditions()[0].GetMessage(); strings.Contains(message, note) {
		t.Errorf("after a whole read it says: %s", message)
	}

	r.Fail(gcptest.NotEnabled, gcptest.ListClusters)
	r.check(t, testCase{Desired: shop("auto", nil), Reason: "Proposed", Lacks: []string{"weren't read"}})
}

func editedKey(t *testing.T, key []byte, field, value string) []byte {
	t.Helper()
	var fields map[string]string
	if err := json.Unmarshal(key, &fields); err != nil {
		t.Fatal(err)
	}
	fields[field] = value
	edited, _ := json.Marshal(fields)
	return edited
}

func TestAFaultOfGCPBindsNothingAndDisturbsNothing(t *testing.T) {
	r := newReader(t)
	r.Add("home", gcptest.Router("default", "us-east1", "on-premises", "192.168.0.0/24"))
	key := r.key
	fail := func(fault gcptest.Fault, method gcptest.Method) func() {
		return func() { r.Fail(fault, method) }
	}
	withKey := func(key []byte) func() { return func() { r.key = key } }
	faults := map[string]struct {
		cause func()
		says  []string
	}{
		"EmptyCredential": {withKey([]byte{}), []string{"nothing under the key credentials"}},
		"CutKey":          {withKey(key[:len(key)/2]), []string{"isn't a service account's key"}},
		"QuotedKey":       {withKey(fmt.Appendf(nil, "%q", key)), []string{"isn't a service account's key"}},
		"OtherType":       {withKey(editedKey(t, key, "type", "external_account")), []string{"isn't a service account's key"}},
		"SpoiltKey":       {withKey(bytes.ReplaceAll(key, []byte(`\n`), []byte(" "))), []string{"private key is whole"}},
		"NoProject":       {withKey(editedKey(t, key, "project_id", "")), []string{"set gcp.project"}},
		"RevokedKey":      {fail(gcptest.Denied, gcptest.Token), []string{"refused a token"}},
		"NoTokenServer":   {fail(gcptest.Unavailable, gcptest.Token), []string{"cannot get a token"}},
		"Quota":           {fail(gcptest.Quota, gcptest.ListSubnets), []string{"subnetworks.aggregatedList", "quota"}},
		"OtherQuota":      {fail(gcptest.Quota, gcptest.ListInternalRanges), []string{"internalRanges.list", "quota"}},
		"Denied":          {fail(gcptest.Denied, gcptest.GetRouterStatus), []string{"routers.getRouterStatus", "compute.routers.get", `"home"`, "grant"}},
		"Partial":         {fail(gcptest.Partial, gcptest.ListRoutes), []string{"routes.list", "partial"}},
		"NoCompute":       {fail(gcptest.NotEnabled, gcptest.ListSubnets), []string{"subnetworks.aggregatedList", "Compute Engine API is disabled"}},
		"Perimeter":       {fail(gcptest.Perimeter, gcptest.ListClusters), []string{"clusters.list", "VPC Service Controls"}},
		"MissingZones":    {fail(gcptest.Partial, gcptest.ListClusters), []string{"clusters.list", "partial"}},
		"Outage":          {fail(gcptest.Unavailable, gcptest.ListAddresses), []string{"globalAddresses.list", "503"}},
	}
	for name, fault := range faults {
		t.Run(name, func(t *testing.T) {
			c := testCase{Desired: privateCluster(), Observed: observedCluster("Proposed"), Unchanged: []string{"running"}}
			c.Desired["new"], c.Desired["running"] = shorthand{Master: "auto"}, shorthand{Master: "10.9.0.0/28"}
			c.Observed["running"] = shorthand{Master: "10.9.0.0/28", State: "Running", At: object{"id": "running"}}

			fault.cause()
			held := c
			held.State, held.Reason, held.Says = map[string]string{"c": "Proposed", "new": "Proposed", "running": "Bound"}, "UnreadableGCP", fault.says
			if ttl := r.check(t, held).last().GetMeta().GetTtl().AsDuration(); ttl.Seconds() > 5 {
				t.Errorf("it looks again only after %v", ttl)
			}
			r.check(t, testCase{Input: object{"reservation": "Immediate"}, Desired: privateCluster(), Reason: "UnreadableGCP", Says: fault.says, Fatal: new(true)})
			calls := r.Calls()
			r.check(t, testCase{Desired: privateCluster(), Observed: observedCluster("Running"), Reason: "Allocated"})
			if r.Calls() != calls {
				t.Error("a bound composite read GCP")
			}

			r.Recover()
			r.key, c.State = key, map[string]string{"c": "Bound"}
			r.check(t, c)
		})
	}
	if !strings.Contains(r.said.String(), `"msg"="Cannot read GCP"`) || len(r.Secrets()) < len(faults) {
		t.Error("there was no log or no token to search")
	}
}

func TestAnEditWaitsForGCP(t *testing.T) {
	r := newReader(t)
	r.Fail(gcptest.Unavailable)
	w := testCase{
		Input:    object{"gcp": object{"read": true}},
		Desired:  map[string]shorthand{"c": {Master: "auto", For: object{"network": "vpc", "project": "host"}}},
		Observed: map[string]shorthand{"c": {Master: "172.16.0.0/28", State: "Running", Chosen: []string{"master"}, For: object{"network": "vpc"}}},
	}.world()
	reconcile := func(wantProject any, wantReason string) {
		t.Helper()
		rsp := r.run(t, w, r.function.RunFunction).last()
		checkValues(t, map[string]object{"c": {"project": wantProject, "$master": "172.16.0.0/28", "/metadata.annotations[crossplane.io/paused]": nil}}, rsp)
		if reason := rsp.GetConditions()[0].GetReason(); reason != wantReason {
			t.Errorf("the reason is %s, want %s", reason, wantReason)
		}
		w = w.applied(rsp)
	}
	reconcile(nil, "UnreadableGCP")
	reconcile(nil, "UnreadableGCP")
	r.Recover()
	reconcile("host", "Allocated")
}

func TestAGrowthWaitsForGCP(t *testing.T) {
	for reservation, reconciles := range map[string]int{"Confirmed": 2, "Immediate": 1} {
		r := newReader(t)
		r.Add("home", gcptest.Subnet("vpc", "us-east1", "terraform", "10.64.0.0/18"))
		r.Fail(gcptest.Unavailable)
		w := testCase{
			Input:    object{"reservation": reservation, "gcp": object{"read": true}, "pools": object{"pods": object{"cidrs": []any{"10.64.0.0/10"}}}},
			Desired:  map[string]shorthand{"s": {Kind: "Subnetwork", For: object{"network": "vpc", "secondaryIpRange": []any{object{"rangeName": "pods"}}}}},
			Observed: map[string]shorthand{"s": {Kind: "Subnetwork", State: "Running", For: object{"network": "vpc", "ipCidrRange": "10.0.0.0/22"}}},
		}.world()
		reconcile := func(times int) (rsp *fnv1.RunFunctionResponse) {
			for range times {
				if rsp = r.run(t, w, r.function.RunFunction).last(); isFatal(rsp) {
					t.Fatalf("under %s, a running composite is stopped: %v", reservation, rsp.GetResults())
				}
				w = w.applied(rsp)
			}
			return rsp
		}
		checkValues(t, map[string]object{"s": {"secondaryIpRange": nil}}, reconcile(2))
		r.Recover()
		checkValues(t, map[string]object{"s": {"secondaryIpRange[0].ipCidrRange": "10.64.64.0/18"}}, reconcile(reconciles))
	}
}

func TestABurstSharesItsReadsOfGCP(t *testing.T) {
	r := newReader(t)
	r.Add("home", gcptest.Subnet("default", "us-east1", "terraform", "172.16.0.0/24"))
	connection := serve(t, r.function)()
	const burst = 30
	atOnce(burst, testCase{Input: object{"gcp": object{"read": true}}, Desired: privateCluster()}, func(_ int, w world) {
		if got := masterOf(r.run(t, w, connection)); !liesIn(got, "172.16.1.0/24", "172.16.2.0/24") {
			t.Errorf("got %s", got)
		}
	})
	if reads := r.Reads(gcptest.ListSubnets); reads > burst/3 {
		t.Errorf("%d composites made %d reads", burst, reads)
	}

	// One who comes later must see what is new.
	r.Add("home", gcptest.Subnet("default", "us-east1", "later", "172.16.0.0/22"))
	if got := masterOf(r.run(t, testCase{Input: object{"gcp": object{"read": true}}, Desired: privateCluster()}.world(), connection)); got != "172.16.4.0/28" {
		t.Errorf("a later composite got %s", got)
	}
}
