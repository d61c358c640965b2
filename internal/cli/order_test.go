package cli

import (
	"strings"
	"testing"
)

// The blocks were computed in Python, by the method in internal/ipam/README.md.
func TestPlanByNameHasNoOwner(t *testing.T) {
	const input = "pools: {master: {cidrs: [172.16.0.0/20], order: ByName}}"
	for name, want := range map[string]string{"orders": "172.16.11.48/28", "orders, namespace: shop": "172.16.0.240/28"} {
		got := runPlan(t, files{input: input, planned: cluster(name, "")})
		if got.code != 0 || !strings.Contains(got.stdout, want) {
			t.Errorf("%s: want %s, got %+v", name, want, got)
		}
	}
}
