//go:build release

package guides_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/test/support/manifest"
)

const (
	crowdedInput = `{apiVersion: gke.fn.crossplane.io/v1beta1, kind: Input, pools: {nodes: {cidrs: [10.0.0.0/16], size: 22}, pods: {cidrs: [10.64.0.0/10], size: 18}}}`
	fullSubnet   = `apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata: {name: shop}
spec:
  forProvider: {region: us-east1, network: prod, ipCidrRange: 10.0.4.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}
`
	neighbour = `apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata: {name: neighbour}
spec:
  forProvider: {region: us-east1, network: prod, ipCidrRange: 10.0.0.0/22}
`
	clusterInFullSubnet = `apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata: {name: shop}
spec:
  forProvider:
    location: us-east1
    network: prod
    subnetwork: shop
    initialNodeCount: 1
`
)

func TestASecondSubnetBesideANeighbour(t *testing.T) {
	guide, bin := readPage(t, "out-of-addresses.md"), buildCommand(t)
	running := fullSubnet + "status: {atProvider: {id: projects/example-project/regions/us-east1/subnetworks/shop, ipCidrRange: 10.0.4.0/22}}\n"
	policy := "    " + strings.ReplaceAll(guide.block(t, "yaml", "additionalIpRangesConfig"), "\n", "\n    ")
	dir := files{
		"input.yaml":  crowdedInput,
		"fleet.yaml":  running + "---\n" + neighbour,
		"grown.yaml":  replace(t, fullSubnet, "10.0.4.0/22", "10.0.0.0/21"),
		"second.yaml": guide.block(t, "yaml", "kind: Subnetwork") + "---\n" + fullSubnet + "---\n" + clusterInFullSubnet + policy,
	}.write(t)
	const plan = "function-gke plan --input input.yaml --fleet fleet.yaml "

	// Only the message counts here, as the guide says that it names the neighbour.
	output, _ := shell(t, bin, dir, plan+"grown.yaml")
	if !strings.Contains(output, `Subnetwork "neighbour"`) {
		t.Errorf("growing the subnet doesn't name what is in the way:\n%s", output)
	}

	output, err := shell(t, bin, dir, plan+"second.yaml > planned.yaml")
	if err != nil || strings.Contains(output, "warning") {
		t.Fatalf("%v\n%s", err, output)
	}
	planned := rendering(manifest.Parse(t, []byte(read(t, dir, "planned.yaml"))))
	if diff := cmp.Diff([]string{"10.0.8.0/22", "10.64.64.0/18"}, planned.subnetRanges(t)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
