package wire

import (
	"testing"

	"sigs.k8s.io/yaml"

	"function-gke/test/support/prototest"
)

// Never change one of these values, as they are hashed for pools whose order is ByName.
func TestOwnerOf(t *testing.T) {
	const (
		claimed = "crossplane.io/claim-namespace: shop, crossplane.io/claim-name: orders, crossplane.io/composite: orders-x7k2p"
		blue    = "annotations: {crossplane.io/composition-resource-name: blue}"
	)
	for name, tc := range map[string]struct{ composite, want string }{
		"Namespaced":       {"metadata: {namespace: shop, name: orders, uid: u}", "shop/orders"},
		"ClusterScoped":    {"metadata: {name: orders, labels: {crossplane.io/composite: orders}}", "/orders"},
		"Claimed":          {"{metadata: {name: orders-x7k2p, labels: {" + claimed + "}}, spec: {claimRef: {namespace: shop, name: orders}}}", "shop/orders"},
		"OnlyAClaimRef":    {"{metadata: {name: orders-x7k2p}, spec: {claimRef: {namespace: shop, name: orders}}}", "shop/orders"},
		"NestedInAClaim":   {"metadata: {name: orders-x7k2p-9fq4z, labels: {" + claimed + "}, " + blue + "}", "shop/orders/blue"},
		"NestedWithoutOne": {"metadata: {namespace: shop, name: orders-9fq4z, labels: {crossplane.io/composite: orders}, " + blue + "}", "shop/orders/blue"},
	} {
		var composite object
		if err := yaml.Unmarshal([]byte(tc.composite), &composite); err != nil {
			t.Fatal(err)
		}
		got := ownerOf(prototest.Struct(t, composite))
		if got != tc.want {
			t.Errorf("%s: the owner is %q, want %q", name, got, tc.want)
		}
	}
}
