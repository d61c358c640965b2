package audit

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"function-gke/internal/fleet"
	"function-gke/internal/gcp"
	"function-gke/internal/input"
)

var now = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

const prod = "network: projects/p/global/networks/prod"

// managed returns a resource in flow YAML. The name may be followed by more
// metadata.
func managed(kind, name, spec string, status ...string) string {
	apiVersion := map[string]string{
		"Cluster": "container.gcp.upbound.io/v1beta2", "NodePool": "container.gcp.upbound.io/v1beta2",
		"Subnetwork": "compute.gcp.upbound.io/v1beta2", "Network": "compute.gcp.upbound.io/v1beta1",
		"GlobalAddress": "compute.gcp.upbound.io/v1beta1", "InternalRange": "networkconnectivity.gcp.upbound.io/v1beta1",
		"NetworkPeering": "compute.gcp.upbound.io/v1beta1", "Connector": "vpcaccess.gcp.upbound.io/v1beta2",
		"Redis": "redis.gcp.upbound.io/v1beta2", "Filestore": "filestore.gcp.upbound.io/v1beta2",
	}[kind]
	if kind == "Redis" || kind == "Filestore" {
		kind = "Instance"
	}
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: {forProvider: {location: us-east1, region: us-east1, %s}}, status: {atProvider: {%s}}}",
		apiVersion, kind, name, spec, strings.Join(status, ", "))
}

func master(cidr string) string { return "privateClusterConfig: {masterIpv4CidrBlock: " + cidr + "}" }

func pods(cidr, rangeName string) string {
	return fmt.Sprintf("ipAllocationPolicy: {clusterIpv4CidrBlock: %q, clusterSecondaryRangeName: %q}", cidr, rangeName)
}

func private(name, network, cidr string) string {
	return managed("Cluster", name, network+", "+master(cidr))
}

func inState(name, state, created string) string {
	return fmt.Sprintf("%s, creationTimestamp: %q, annotations: {gke.fn.crossplane.io/state: %s}", name, created, state)
}

func listedCluster(name, fields string) string {
	return fmt.Sprintf(`{name: %s, location: us-east1, selfLink: "https://container.googleapis.com/v1/projects/p/locations/us-east1/clusters/%[1]s",
		network: prod, networkConfig: {%s, subnetwork: projects/p/regions/us-east1/subnetworks/s}, %s}`, name, prod, fields)
}

func listedSubnet(name, cidr string, secondaries ...string) string {
	const project = "https://www.googleapis.com/compute/v1/projects/p"
	return fmt.Sprintf(`{kind: "compute#subnetwork", name: %s, ipCidrRange: %s, network: "%s/global/networks/prod", region: "%[3]s/regions/us-east1",
		selfLink: "%[3]s/regions/us-east1/subnetworks/%[1]s", secondaryIpRanges: [%[4]s]}`, name, cidr, project, strings.Join(secondaries, ", "))
}

func secondary(name, cidr string) string {
	return fmt.Sprintf("{rangeName: %s, ipCidrRange: %s}", name, cidr)
}

func request(t testing.TB, fields string, resources []string) Request {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte("{" + fields + "}"))
	if err != nil {
		t.Fatal(err)
	}
	req := Request{Now: now, HasInput: fields != "", Locate: input.Origins{}.Locate}
	if req.Input, err = input.Parse(data, nil); err != nil {
		t.Fatal(err)
	}
	var records []*fleet.Record
	for _, text := range resources {
		var object map[string]any
		if err := yaml.Unmarshal([]byte(text), &object); err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		listed, _, _ := gcp.Read(object)
		records = slices.Concat(records, listed, fleet.Records(fleet.File, []map[string]any{object}))
	}
	req.Ledger = fleet.New(records...)
	return req
}

func mustRun(t testing.TB, req Request) Report {
	t.Helper()
	report, err := Run(req)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// pairs lists overlaps as "a=b" if they are certain, and "a~b" otherwise.
func pairs(report Report) []string {
	var found []string
	for _, o := range report.Overlaps {
		a, b := o.Ranges[0].Holder.Name, o.Ranges[1].Holder.Name
		found = append(found, min(a, b)+map[bool]string{true: "=", false: "~"}[o.Certain]+max(a, b))
	}
	return found
}
