package input

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/input/v1beta1"
)

func parseWith(t *testing.T, input, environment string) (*v1beta1.Input, error) {
	t.Helper()
	var decoded, untouched map[string]any
	for _, into := range []*map[string]any{&decoded, &untouched} {
		if err := json.Unmarshal(toJSON(t, environment), into); err != nil {
			t.Fatal(err)
		}
	}
	in, err := Parse(toJSON(t, input), decoded)
	if diff := cmp.Diff(untouched, decoded); diff != "" {
		t.Errorf("the environment changed:\n%s", diff)
	}
	return in, err
}

func TestEnvironmentAddsToTheStep(t *testing.T) {
	got, err := parseWith(t, `
fromEnvironment: platform.gke
pools: {pods: {cidrs: [10.64.0.0/10]}}
reserved: [10.0.0.0/24]
fleet: {discovery: None}
zones: {exclude: [us-central1-f]}
networks: [{name: prod, pools: {pods: {cidrs: [10.32.0.0/11]}}, reserved: [10.1.0.0/24]}]
`, `
platform:
  gke:
    pools: {pods: {cidrs: [10.128.0.0/9], size: 16}, nodes: {cidrs: [10.0.0.0/16]}}
    reserved: [10.0.1.0/24]
    fleet: {discovery: Installed, peered: [[hub, prod]]}
    zones: {exclude: [us-central1-a]}
    autopilot: Reject
    networks:
    - {name: staging, reserved: [10.2.0.0/24]}
    - {name: global/networks/prod, pools: {pods: {cidrs: [10.16.0.0/12], size: 14}, nodes: {cidrs: [10.3.0.0/16]}}, reserved: [10.1.1.0/24]}
`)
	if err != nil {
		t.Fatal(err)
	}
	want, err := Parse(toJSON(t, `
pools: {pods: {cidrs: [10.64.0.0/10]}, nodes: {cidrs: [10.0.0.0/16]}}
reserved: [10.0.0.0/24, 10.0.1.0/24]
fleet: {discovery: None, peered: [[hub, prod]]}
zones: {exclude: [us-central1-f]}
autopilot: Reject
networks:
- {name: prod, pools: {pods: {cidrs: [10.32.0.0/11]}, nodes: {cidrs: [10.3.0.0/16]}}, reserved: [10.1.0.0/24, 10.1.1.0/24]}
- {name: staging, reserved: [10.2.0.0/24]}
`), nil)
	if err != nil {
		t.Fatal(err)
	}
	want.FromEnvironment = "platform.gke"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAMistakeSaysWhereItIs(t *testing.T) {
	for _, tc := range []struct{ step, environment, want string }{
		{``, `{kind: Environment, gek: {}, other: 1}`, `fromEnvironment: Invalid value: "gke": is not in the environment, which has "gek", "other" in place of "gke"`},
		{``, `{gke: null}`, `fromEnvironment: Invalid value: "gke": is not in the environment`},
		{``, `{gke: "pools: {}"}`, `the environment's gke: Invalid value: "pools: {}": must be an object`},
		{``, `{gke: {pols: 1}}`, `the environment's gke.pols: Invalid value: 1: unknown field`},
		{``, `{gke: {fromEnvironment: more}}`, `the environment's gke.fromEnvironment: Invalid value: "more": can be set only in the step`},
		{``, `{gke: {fleet: {scope: Any}}}`, `the environment's gke.fleet.scope: Unsupported value: "Any"`},
		{`reserved: [10.0.0.0/8]`, `{gke: {reserved: [ten]}}`, `the environment's gke.reserved[0]: Invalid value: "ten"`},
		{`reserved: [ten]`, `{gke: {reserved: [10.0.0.0/8]}}`, `reserved[0]: Invalid value: "ten"`},
		{`networks: [{name: a}]`, `{gke: {networks: [{name: b, reserved: [ten]}]}}`, `the environment's gke.networks[0].reserved[0]: Invalid value: "ten"`},
		{`networks: [{name: a, reserved: [10.0.0.0/8]}]`, `{gke: {networks: [{name: b}, {name: a, reserved: [ten]}]}}`, `the environment's gke.networks[1].reserved[0]`},
		{``, `{gke: {networks: [{name: a}, {name: a}]}}`, `the environment's gke.networks[1].name: Invalid value: "a": is also the network of the environment's gke.networks[0]`},
		{`networks: [{name: a}]`, `{gke: {networks: [{name: a}, {name: a}]}}`, `the environment's gke.networks[1].name: Invalid value: "a": is also the network of`},
		{
			`pools: {pods: {cidrs: [10.0.0.0/9]}}`, `{gke: {pools: {nodes: {cidrs: [10.0.0.0/16]}}}}`,
			`pools.pods.cidrs[0]: Invalid value: "10.0.0.0/9": overlaps 10.0.0.0/16 in the environment's gke.pools.nodes.cidrs[0]`,
		},
	} {
		if _, err := parseWith(t, "fromEnvironment: gke\n"+tc.step, tc.environment); err == nil || !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("%s in %s\n got: %v\nwant: %s", tc.step, tc.environment, err, tc.want)
		}
	}
}
