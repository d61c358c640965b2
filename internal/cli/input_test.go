package cli

import (
	"strings"
	"testing"
)

func TestAStepThatWasPastedAlone(t *testing.T) {
	const step, pools = "- step: gke\n  functionRef: {name: function-gke}\n", "pools: {master: {cidrs: [10.9.0.0/24]}}\n"
	for name, tc := range map[string]struct {
		input string
		code  int
		want  string
	}{
		"AsTheGuideShowsIt": {step + "  input:\n    " + pools, 0, "10.9.0.0/28"},
		"AfterAnother":      {"- {step: first, functionRef: {name: other}, input: {pools: no}}\n" + step + "  input:\n    " + pools, 0, "10.9.0.0/28"},
		"WithNoInput":       {step, 0, "172.16.0.0/28"},
		"IndentedWrongly":   {step + "  input:\n  " + pools, 2, `a step has no field "pools"`},
		"AsText":            {step + "  input: |\n    " + pools, 2, "input must be an object"},
		"OnlyAnothers":      {"- {step: first, functionRef: {name: other}}", 2, "no function-gke step"},
	} {
		t.Run(name, func(t *testing.T) {
			got := runPlan(t, files{input: tc.input, planned: cluster("a", "")})
			if got.code != tc.code || !strings.Contains(got.stderr, tc.want) {
				t.Errorf("want exit %d and %q, got exit %d:\n%s", tc.code, tc.want, got.code, got.stderr)
			}
		})
	}
}
