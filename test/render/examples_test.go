//go:build render

package render_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"function-gke/test/support/checkout"
)

var update = flag.Bool("update", false, "rewrite the examples' expected output")

var byLine = cmpopts.AcyclicTransformer("lines", func(text string) []string { return strings.Split(text, "\n") })

func TestExamples(t *testing.T) {
	for _, name := range examples(t) {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(checkout.Root(t), name)
			got := render(t, dir, "").withoutReadinessEvents()

			want, ok := keyValues[name]
			if !ok {
				t.Fatal("add this example to keyValues, or -update would accept any output")
			}
			checkValues(t, got, want)

			expected := filepath.Join(dir, "expected")
			if *update && !t.Failed() {
				got.save(t, expected)
			}
			if diff := cmp.Diff(load(t, expected), got, byLine); diff != "" {
				t.Errorf("go test -tags render ./test/render -update accepts this change (-expected +got):\n%s", diff)
			}
		})
	}
}

func TestSharedVPCsFirewallHasASecondPodRange(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(checkout.Root(t), "example/shared-vpc"))); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "composition.yaml")
	composition, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	const newLine = "\n                  "
	edited := strings.NewReplacer(
		"- rangeName: services", "- rangeName: services"+newLine+"- {rangeName: more, ipCidrRange: 10.100.0.0/18}",
		"clusterSecondaryRangeName: pods", "clusterSecondaryRangeName: pods"+newLine+"additionalPodRangesConfig: {podRangeNames: [more]}",
	).Replace(string(composition))
	if err := os.WriteFile(path, []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	checkValues(t, render(t, dir, ""), values{
		"first":  {"firewall": nil},
		"second": {"firewall": {"destinationRanges": []any{"10.0.20.0/22", "10.64.64.0/18", "10.100.0.0/18"}}},
	})
}

// A cluster that was deleted comes back as a proposal, with no range in the plan.
func TestSharedVPCKeepsItsFirewall(t *testing.T) {
	dir := t.TempDir()
	for _, from := range []string{filepath.Join(checkout.Root(t), "example/shared-vpc"), "testdata/firewall-only"} {
		if err := os.CopyFS(dir, os.DirFS(from)); err != nil {
			t.Fatal(err)
		}
	}
	checkValues(t, render(t, dir, ""), values{
		"first": {
			"cluster":  {state: "Proposed"},
			"firewall": {"sourceRanges": []any{"172.16.9.0/28"}, "destinationRanges": []any{"10.0.64.0/22", "10.65.0.0/18"}},
		},
		"second": {
			"firewall": {"sourceRanges": []any{"172.16.0.16/28"}, "destinationRanges": []any{"10.0.20.0/22", "10.64.64.0/18"}},
		},
	})
}

// Render has no schemas, so every kind is asked for in every version.
func TestWholeNetworkWithNoConfiguration(t *testing.T) {
	checkValues(t, render(t, filepath.Join(checkout.Root(t), "test/render/testdata/whole-network"), ""), values{
		"first": {"beside-subnet": {master: "172.18.0.0/28", state: "Proposed"}},
		"second": {
			composite:       {reason: "Waiting"},
			"beside-subnet": {master: "172.18.0.0/28", state: nil},
			"beside-scope":  {master: "172.16.0.16/28", state: nil},
			"beside-older":  {master: "172.18.0.0/28", state: nil},
			"beside-sql":    {master: "172.16.1.0/28", state: nil},
			"peered":        {"ipCidrRange": "10.0.2.0/24", state: nil},
			"waiting":       {master: "172.18.0.16/28", state: "Blocked", paused: "true"},
		},
	})
}

func TestRenderFails(t *testing.T) {
	refused := t.TempDir()
	if err := os.CopyFS(refused, os.DirFS(filepath.Join(checkout.Root(t), "example/autopilot"))); err != nil {
		t.Fatal(err)
	}
	zonal := "{apiVersion: platform.example.com/v1alpha1, kind: KubernetesCluster, metadata: {name: a}, spec: {region: europe-west1-b, autopilot: true}}"
	if err := os.WriteFile(filepath.Join(refused, "xr.yaml"), []byte("---\n"+zonal), 0o600); err != nil {
		t.Fatal(err)
	}

	cases := map[string]struct {
		reason   string
		dir, cli string
		want     string
	}{
		"NotAnExample": {"The missing file is named.", "docs", "", "xr.yaml"},
		"NoSuchCLI":    {"A CLI that is named is never replaced in silence.", "example", "./no-such-cli", "CROSSPLANE"},
		"NotACLI":      {"Another program is recognized.", "example", "true", "not a Crossplane CLI"},
		"Refused":      {"The function's refusal reaches the user.", refused, "", "europe-west1-b"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			_, err := checkout.Run(t, []string{"CROSSPLANE=" + tc.cli}, "go", "run", "./tools/render", tc.dir)
			if err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("%s\ngot error %v, want one with %q", tc.reason, err, tc.want)
			}
		})
	}
}

// withoutReadinessEvents drops Crossplane's own "not yet ready", which comes in random order.
func (o outputs) withoutReadinessEvents() outputs {
	kept := outputs{}
	for name, yaml := range o {
		documents := slices.DeleteFunc(strings.Split(yaml, "---\n"), func(document string) bool {
			return strings.HasSuffix(document, " is not yet ready\nreason: ComposeResources\nseverity: Normal\n")
		})
		kept[name] = strings.Join(documents, "---\n")
	}
	return kept
}

func (o outputs) save(t *testing.T, dir string) {
	t.Helper()
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, yaml := range o {
		if err := os.WriteFile(filepath.Join(dir, name+".yaml"), []byte(yaml), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
