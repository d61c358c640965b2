package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"function-gke/internal/audit"
)

func runAudit(command Audit, text string) outcome {
	command.Files = []string{"-"}
	return run(&command, text)
}

const (
	configConnector = "{apiVersion: container.cnrm.cloud.google.com/v1beta1, kind: ContainerCluster, metadata: {name: kcc}}\n"
	wrappedSubnet   = "{apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, metadata: {name: box}, spec: {forProvider: {manifest: {apiVersion: compute.gcp.upbound.io/v1beta2, kind: Subnetwork}}}}\n"
)

func TestAudit(t *testing.T) {
	const m = "172.16.0.0/28"
	cases := map[string]struct {
		reason, text string
		wantCode     int
		want, lacks  string
	}{
		"TwoUIDs": {"The UID is among the fields that are kept.", documents(pinned("a, uid: x", m), pinned("a, uid: z", m)), 1, "2 clusters, 2 ranges: 1 overlap", "warning"},
		"OneName": {
			"The table tells them apart.", documents(inProject("dev", pinned("a", m)), inProject("p", pinned("a", m))), 1,
			"of Cluster a in the project dev and master " + m + " of Cluster a in the project p", "warning",
		},
		"NoKnownKind": {"A clean result must not be silent.", composition(), 0, "warning: there is no cluster, subnet or other known kind in standard input", "error"},
		"ConfigConnector": {
			"What isn't read is named, beside what is.", documents(pinned("a", m), configConnector), 0,
			`warning: standard input: ContainerCluster isn't understood, so the ranges of "kcc" are left out`, "no cluster",
		},
		"Wrapped":  {"So is what an Object wraps.", documents(pinned("a", m), wrappedSubnet), 0, `Subnetwork in a provider-kubernetes Object isn't understood, so the ranges of "box"`, "no cluster"},
		"Harmless": {"Not what holds no range.", documents(pinned("a", m), strings.ReplaceAll(wrappedSubnet, "Subnetwork", "Firewall")), 0, "1 cluster", "warning"},
		"Many":     {"One line stands for a kind.", strings.Repeat(configConnector+"---\n", 9), 0, `"kcc", "kcc", "kcc", and 6 more`, "error"},
		"API": {
			"GCP's API wraps its lists.",
			`{"clusters": ` + listedCluster + `} {"kind": "compute#subnetworkAggregatedList", "items": {"regions/us-east1": {"subnetworks": ` + listedSubnet + `}}}`,
			1, "1 cluster, 4 ranges: 1 overlap", "warning",
		},
		"NearlyFullInGcloud": {
			"It is a finding, and no error.",
			`{"name": "shop", "location": "us-east1", "network": "vpc", "selfLink": "https://container.googleapis.com/v1/projects/p/locations/us-east1/clusters/shop",
			"clusterIpv4Cidr": "10.64.0.0/18", "networkConfig": {"network": "projects/p/global/networks/vpc"},
			"ipAllocationPolicy": {"useIpAliases": true, "clusterIpv4CidrBlock": "10.64.0.0/18", "defaultPodIpv4RangeUtilization": 0.97}}`,
			0, "RangeNearlyFull: Cluster shop: its pod range 10.64.0.0/18 is nearly full: 97% is in use; add a pod range", "error",
		},
		"NearlyFullInAStatus": {
			"The counts are among the fields that are kept.",
			`{apiVersion: container.gcp.upbound.io/v1beta2, kind: Cluster, metadata: {name: shop}, spec: {forProvider: {location: us-east1}}, status: {atProvider: {id: shop,
			ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/20, podCidrOverprovisionConfig: {disabled: true}},
			nodePool: [{nodeCount: 30, maxPodsPerNode: 64, nodeLocations: [us-east1-b, us-east1-c]}, {nodeCount: 1, ignoreNodeCountChanges: true}]}}}`,
			0, "RangeNearlyFull: Cluster shop: its pod range 10.64.0.0/20 is nearly full: nodes take 60 of its 64 blocks of /26", "error",
		},
		"Partial":     {"A list that admits a gap says so.", `{"kind": "compute#subnetworkAggregatedList", "unreachables": ["us-east1"]}`, 0, "this list isn't whole", "error"},
		"OtherAnswer": {"Its other answers are named.", `{"kind": "compute#vpnTunnel", "name": "vpn"}`, 0, `compute#vpnTunnel isn't understood, so the ranges of "vpn"`, "error"},
		"Unresolved": {
			"An unknown network says why.", strings.Replace(pinned("a", m), "network: prod", "networkRef: {name: gone}", 1), 0,
			`Cluster a: its reference to Network "gone" leads nowhere`, "warning",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := runAudit(Audit{}, tc.text)
			if output := got.stdout + got.stderr; got.code != tc.wantCode || !strings.Contains(output, tc.want) || strings.Contains(output, tc.lacks) {
				t.Errorf("%s\nwant exit %d, %q and no %q, got exit %d:\n%s", tc.reason, tc.wantCode, tc.want, tc.lacks, got.code, output)
			}
		})
	}
}

func TestASecondInputIsAnError(t *testing.T) {
	inputs := []string{"a.yaml", "b.yaml"}
	for _, err := range []error{(&Audit{InputFlags: InputFlags{Input: inputs}}).Run(), (&Plan{InputFlags: InputFlags{Input: inputs}}).Run()} {
		if exit, _ := errors.AsType[exitError](err); exit.code != exitTrouble || !strings.Contains(exit.message, "--input is given 2 times") {
			t.Errorf("got %v", err)
		}
	}
}

func TestJSONEscapesWhatATerminalActsOn(t *testing.T) {
	const name = "a\x1b\x7f\u009b\u202e\u2066\U000e0001é"
	got := runAudit(Audit{Output: "json"}, pinned(`"a\e\x7f\u009b\u202e\u2066\U000e0001é"`, "172.16.0.0/28"))
	var report audit.Report
	if err := json.Unmarshal([]byte(got.stdout), &report); err != nil || report.Networks[0].Ranges[0].Holder.Name != name {
		t.Errorf("the name doesn't come back: %v in %q", err, got.stdout)
	}
	if strings.ContainsFunc(got.stdout, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
		t.Errorf("got %q", got.stdout)
	}
}

func TestAddressInOneNetwork(t *testing.T) {
	input := filepath.Join(t.TempDir(), "input.yaml")
	if err := os.WriteFile(input, []byte(`{apiVersion: gke.fn.crossplane.io/v1beta1, kind: Input, fleet: {peered: [[hub, spoke]]}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	subnet := func(network, cidr string) string {
		return fmt.Sprintf(`{apiVersion: compute.gcp.m.upbound.io/v1beta1, kind: Subnetwork, metadata: {name: %s, namespace: team, labels: {crossplane.io/composite: net}},
			spec: {forProvider: {project: p, network: %[1]s, region: us-east1, ipCidrRange: %s}}}`+"\n", network, cidr)
	}
	fleet := documents(subnet("hub", "10.0.0.0/20"), subnet("spoke", "10.0.0.0/22"), subnet("apart", "10.1.0.0/16"))
	for address, want := range map[string][]string{
		"10.0.12.1": {"Subnetwork team/hub  team/net\n", "1 range: 1 overlap"},
		"10.1.0.1":  {"Nobody holds 10.1.0.1 in the network spoke or its peers."},
	} {
		command := Audit{InputFlags: InputFlags{Input: []string{input}}, Network: "spoke"}
		if err := command.Address.UnmarshalText([]byte(address)); err != nil {
			t.Fatal(err)
		}
		got := runAudit(command, fleet)
		if slices.ContainsFunc(want, func(text string) bool { return !strings.Contains(got.stdout, text) }) {
			t.Errorf("%s: want %q, got:\n%s%s", address, want, got.stdout, got.stderr)
		}
	}
}

func TestAddress(t *testing.T) {
	input := filepath.Join(t.TempDir(), "input.yaml")
	err := os.WriteFile(input, []byte(`{apiVersion: gke.fn.crossplane.io/v1beta1, kind: Input, reserved: [10.0.0.0/16],
		pools: {pods: {regions: {us-east1: [10.64.0.0/10]}}}, networks: [{name: prod, reserved: [10.1.0.0/16]}]}`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	fleet := documents(
		pinned("a, labels: {crossplane.io/claim-namespace: team, crossplane.io/claim-name: web, crossplane.io/composite: web-x1}", "172.16.0.0/28"),
		pinned("b, labels: {crossplane.io/composite: batch}", "172.16.0.16/28"), pinned("c", "172.16.0.16/28"),
	)
	for _, tc := range []struct {
		address, output string
		wantCode        int
		want, lacks     string
	}{
		{"172.16.0.3", "table", 0, "Cluster a  team/web\n", "Cluster b"},
		{" 172.16.0.17 ", "table", 1, "Cluster b  batch\n", "Cluster a"},
		{"172.16.0.0/12", "table", 1, "3 clusters, 3 ranges: 1 overlap", "Nobody"},
		{"172.16.0.3", "json", 0, `"owner": "team/web"`, "batch"},
		{"172.16.0.3", "html", 0, "Owner: team/web", "batch"},
		{"172.16.9.9", "table", 0, "Nobody holds 172.16.9.9. It lies in pools.master (172.16.0.0/16).\n", "Network"},
		{"172.16.9.9", "json", 0, `"held": false`, "null"},
		{"10.65.3.4", "html", 0, "It lies in pools.pods.regions.us-east1 (10.64.0.0/10).", "<svg"},
		{"10.0.0.0/15", "table", 0, "It overlaps reserved (10.0.0.0/16), networks[prod].reserved (10.1.0.0/16).", "pools"},
		{"34.118.224.10", "table", 0, "the Services of every cluster", "no pool"},
		{"192.0.2.1", "table", 0, "Nobody holds 192.0.2.1. It lies in no pool.", "Network"},
	} {
		command := Audit{InputFlags: InputFlags{Input: []string{input}}, Output: tc.output}
		if err := command.Address.UnmarshalText([]byte(tc.address)); err != nil {
			t.Fatal(err)
		}
		if got := runAudit(command, fleet); got.code != tc.wantCode || !strings.Contains(got.stdout, tc.want) || strings.Contains(got.stdout, tc.lacks) {
			t.Errorf("%s: want exit %d, %q and no %q, got exit %d:\n%s%s", tc.address, tc.wantCode, tc.want, tc.lacks, got.code, got.stdout, got.stderr)
		}
	}
}
