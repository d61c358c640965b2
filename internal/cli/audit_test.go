package cli

import (
	"encoding/json"
	"errors"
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
