package cli

import (
	"strings"
	"testing"
)

func TestAStepAloneOrInAComposition(t *testing.T) {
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
		"UnderFunctionRef":  {"- step: gke\n  functionRef:\n    name: function-gke\n    input:\n      " + pools, 2, `a step has no field "functionRef.input"`},
		"BesideAnOddStep":   {"- {step: first, functionRef: {name: other}, odd: true}\n" + step, 0, "172.16.0.0/28"},
		"AsText":            {step + "  input: |\n    " + pools, 2, "input must be an object"},
		"OnlyAnothers":      {"- {step: first, functionRef: {name: other}}", 2, "no function-gke step"},
	} {
		composition := "kind: Composition\nspec:\n  pipeline:\n  " + strings.ReplaceAll(tc.input, "\n", "\n  ")
		for form, input := range map[string]string{"Alone": tc.input, "InAComposition": composition} {
			t.Run(name+"/"+form, func(t *testing.T) {
				got := runPlan(t, files{input: input, planned: cluster("a", "")})
				if got.code != tc.code || !strings.Contains(got.stderr, tc.want) {
					t.Errorf("want exit %d and %q, got exit %d:\n%s", tc.code, tc.want, got.code, got.stderr)
				}
			})
		}
	}
}
