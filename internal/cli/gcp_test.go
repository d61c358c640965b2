package cli

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"function-gke/test/support/gcptest"
)

func standIn(t *testing.T) (*gcptest.Server, GCPFlags) {
	t.Helper()
	server, flags := gcptest.Start(t), GCPFlags{GCPProject: []string{"p", "q", "p"}, pause: time.Nanosecond}
	server.Setenv(t)
	if err := flags.GCPEndpoint.UnmarshalText([]byte(server.URL)); err != nil {
		t.Fatal(err)
	}
	server.Add("p", gcptest.Subnet("prod", "us-east1", "terraform", "172.16.0.0/28"), gcptest.PeerRoute("prod", "orphan", "172.16.0.16/28"), gcptest.StaticRoute("prod", "vpn", "172.16.0.32/28"))
	server.Add("q", gcptest.Address("prod", "sql", "172.16.0.48/28"))
	return server, flags
}

func TestCommandsReadGCP(t *testing.T) {
	server, flags := standIn(t)
	if got := run(&Plan{GCPFlags: flags, Files: []string{"-"}}, cluster("a", "")); !strings.Contains(got.stdout, "172.16.0.64/28") || server.Reads(gcptest.ListSubnets) != 2 {
		t.Errorf("after %d reads, plan gave %v", server.Reads(gcptest.ListSubnets), got)
	}
	want := "reserved:\n" +
		"  - 172.16.0.0/28  # nodes of Subnetwork terraform in p/prod\n" +
		"  - 172.16.0.16/28 # peered of PeerSubnet orphan in p/prod\n" +
		"  - 172.16.0.32/28 # Route vpn in p/prod\n" +
		"  - 172.16.0.48/28 # reserved of GlobalAddress sql in q/prod\n"
	if got := run(&Audit{GCPFlags: flags, Output: "reserved"}, ""); got != (outcome{stdout: want}) {
		t.Errorf("audit gave %v", got)
	}

	server.Fail(gcptest.Denied, gcptest.ListRoutes)
	for _, got := range []outcome{run(&Plan{GCPFlags: flags, Files: []string{"-"}}, cluster("a", "")), run(&Audit{GCPFlags: flags}, "")} {
		if got.code != exitTrouble || got.stdout != "" || !strings.Contains(got.stderr, "compute.routes.list") || strings.Contains(got.stderr, "ya29.") {
			t.Errorf("without a permission, got %v", got)
		}
	}
}

// quietCluster gives no warning of its own.
var quietCluster = cluster("new", "") + "    initialNodeCount: 1\n"

func TestCommandsReadClustersIfTheyMay(t *testing.T) {
	server, flags := standIn(t)
	server.Add("p", gcptest.Cluster("prod", "us-east1", "old", "172.16.0.0/16"))
	plan := func() outcome { return run(&Plan{GCPFlags: flags, Files: []string{"-"}}, quietCluster) }

	server.FailNext(gcptest.ListClusters, gcptest.Unavailable, gcptest.Partial)
	if got := plan(); got.code != 0 || !strings.Contains(got.stdout, "172.18.0.0/28") || strings.Contains(got.stderr, "warning") {
		t.Errorf("after two passing errors, got %v", got)
	}

	server.Fail(gcptest.Denied, gcptest.ListClusters)
	const want = `warning: GKE's clusters weren't read, as clusters.list (permission container.clusters.list) in the project "q" was denied`
	for _, got := range []outcome{plan(), run(&Audit{GCPFlags: flags}, "")} {
		if got.code != 0 || got.stdout == "" || !strings.Contains(got.stderr, want) {
			t.Errorf("without the permission, got %v", got)
		}
	}
}

func TestAnExportIsQuietUnlessSomethingIsMissing(t *testing.T) {
	const network = `"network": "https://www.googleapis.com/compute/v1/projects/p/global/networks/prod"`
	const router = `{"kind": "compute#router", "name": "vpn", "bgpPeers": [{"name": "peer"}], ` + network + `}`
	const status = `{"kind": "compute#routerStatusResponse", "result": {` + network + `}}`
	for name, tc := range map[string]struct {
		files []string
		want  string
	}{
		"EmptyLists":      {files: []string{"[]\n", "[]\n"}},
		"EmptyPages":      {files: []string{`{}`, `{"kind": "compute#addressList"}`, `{"kind": "compute#routerList"}`, `{"kind": "compute#routerAggregatedList", "items": {}}`}},
		"NoItems":         {files: []string{`{"kind": "compute#routeList", "items": []}`}},
		"External":        {files: []string{`[{"kind": "compute#address", "name": "web", "address": "203.0.113.7", "addressType": "EXTERNAL"}]`}},
		"Regional":        {files: []string{`[{"kind": "compute#address", "name": "db", "address": "10.0.0.7", "addressType": "INTERNAL", "region": "r", "subnetwork": "s"}]`}},
		"NothingLearned":  {files: []string{status, `{"result": {` + network + `}}`}},
		"RouterForNAT":    {files: []string{`[{"kind": "compute#router", "name": "nat", "nats": [{}], ` + network + `}]`}},
		"RouterAndStatus": {files: []string{"[" + router + "]", status}},
		"RouterAlone":     {[]string{"[" + router + "]"}, `"vpn" learned by BGP may be left out; give the output of gcloud compute routers get-status`},
		"AnothersStatus":  {[]string{"[" + router + "]", strings.Replace(status, "/prod", "/dev", 1)}, "get-status"},
		"TwoRegions":      {[]string{"[" + router + ", " + strings.Replace(router, `"vpn"`, `"west", "region": "w"`, 1) + "]", status}, "get-status"},
		"ABlankFile":      {[]string{"[]", "\n"}, "1.json, which is empty"},
		"MissingZones":    {[]string{`{"missingZones": ["us-east1-b"]}`}, "this list isn't whole"},
		"AFailedCommand":  {[]string{listedCluster, ""}, "1.json, which is empty"},
		"AFailedKubectl":  {[]string{`{"apiVersion": "v1", "kind": "List", "items": []}`}, "there are no resources in"},
		"NoFiles":         {nil, "there are no resources in"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			for i, text := range tc.files {
				if err := os.WriteFile(filepath.Join(folder, strconv.Itoa(i)+".json"), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			for _, got := range []outcome{run(&Audit{Files: []string{folder}}, ""), run(&Plan{Fleet: []string{folder}, Files: []string{"-"}}, quietCluster)} {
				if got.code != 0 || !strings.Contains(got.stderr, tc.want) || strings.Count(got.stderr, "warning") != min(len(tc.want), 1) {
					t.Errorf("want %q, got %v", tc.want, got)
				}
			}
		})
	}
}

func TestAnInputAloneMakesNoCommandReadGCP(t *testing.T) {
	server, flags := standIn(t)
	flags.GCPProject = nil
	input := filepath.Join(t.TempDir(), "input.yaml")
	if err := os.WriteFile(input, []byte("{apiVersion: gke.fn.crossplane.io/v1beta1, kind: Input, gcp: {read: true, project: p}}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	got := run(&Plan{GCPFlags: flags, InputFlags: InputFlags{Input: []string{input}}, Files: []string{"-"}}, cluster("a", ""))
	if got.code != 0 || !strings.Contains(got.stderr, "only with --gcp-project") || server.Calls(gcptest.Token) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestAuditOfGcloudsOtherLists(t *testing.T) {
	const link = "https://www.googleapis.com/compute/v1/projects/p/global/"
	network := func(name, peer string) string {
		return `{"kind": "compute#network", "name": "` + name + `", "selfLink": "` + link + `networks/` + name + `", "peerings": [{"name": "x", "network": "` + link + `networks/` + peer + `"}]}`
	}
	address := func(network string) string {
		return `{"kind": "compute#address", "name": "in-` + network + `", "address": "10.64.0.0", "prefixLength": 16, "network": "` + link + `networks/` + network + `", "selfLink": "` + link + `addresses/in-` + network + `"}`
	}
	peerRoute := func(cidr string) string {
		return `{"kind": "compute#route", "name": "r", "destRange": "` + cidr + `", "nextHopPeering": "x", "network": "` + link + `networks/prod"}`
	}
	const public = `{"kind": "compute#address", "name": "web", "address": "203.0.113.7", "addressType": "EXTERNAL"}`
	for name, tc := range map[string]struct {
		listed []string
		want   string
	}{
		"CloudSQL":                {[]string{address("prod"), public}, "1 range: 0 overlaps, 0 possible"},
		"PeeredFromBothSides":     {[]string{address("a"), address("b"), network("a", "b"), network("b", "a")}, "1 overlap, 0 possible"},
		"PeeredFromOneSide":       {[]string{address("a"), address("b"), network("a", "b")}, "0 overlaps, 1 possible"},
		"TheRouteToCloudSQL":      {[]string{address("prod"), peerRoute("10.64.3.0/24")}, "0 overlaps, 0 possible"},
		"TheRouteToAControlPlane": {[]string{strings.Trim(listedCluster, "[]"), peerRoute("172.16.9.0/28")}, "2 ranges: 0 overlaps, 0 possible"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := runAudit(Audit{}, "["+strings.Join(tc.listed, ",")+"]"); !strings.Contains(got.stdout, tc.want) || strings.Contains(got.stderr, "warning") {
				t.Errorf("want %q, got %v", tc.want, got)
			}
		})
	}
}
