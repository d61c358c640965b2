package audit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// countedCluster has nodes in each of two zones, in the subnet s and its range pods.
func countedCluster(name string, nodesPerZone int) string {
	return managed("Cluster", name, prod,
		"id: projects/p/locations/us-east1/clusters/shop", "subnetwork: projects/p/regions/us-east1/subnetworks/s", pods("10.64.0.0/18", "pods"),
		fmt.Sprintf("nodePool: [{nodeCount: %d, nodeLocations: [us-east1-b, us-east1-c]}]", nodesPerZone))
}

func TestRoomInUse(t *testing.T) {
	listed := func(policy, more string) string {
		return listedCluster("shop", "clusterIpv4Cidr: 10.64.0.0/18, ipAllocationPolicy: {useIpAliases: true, "+policy+"}, "+more)
	}
	const full = "defaultPodIpv4RangeUtilization: 0.97"
	subnet := listedSubnet("s", "10.0.0.0/26", secondary("pods", "10.64.0.0/18"))
	measuredSubnet := strings.TrimSuffix(subnet, "}") + `, utilizationDetails: {ipv4Utilizations: [
		{totalAllocatedIp: "54", totalFreeIp: "6"}, {rangeName: pods, totalAllocatedIp: "16384"}, {rangeName: other, totalFreeIp: "16"}]}}`
	managedSubnet := managed("Subnetwork", "s", prod+", ipCidrRange: 10.0.0.0/26", "id: projects/p/regions/us-east1/subnetworks/s")

	// A + marks a lower bound, and a ! a range that is nearly full.
	cases := map[string]struct{ resources, want []string }{
		"Status":              {[]string{countedCluster("shop", 30)}, []string{"pods 10.64.0.0/18 0.94+!"}},
		"StatusAndSubnet":     {[]string{countedCluster("shop", 25), subnet}, []string{"pods 10.64.0.0/18 0.78+", "s 10.0.0.0/26 0.83+!"}},
		"TwoObjectsCountOnce": {[]string{countedCluster("shop", 16), countedCluster("twin", 16)}, []string{"pods 10.64.0.0/18 0.50+"}},
		"TheFullerSource":     {[]string{countedCluster("shop", 1), listed(full, "")}, []string{"pods 10.64.0.0/18 0.97+!"}},
		"SubnetsUtilization":  {[]string{countedCluster("shop", 1), managedSubnet, measuredSubnet}, []string{"pods 10.64.0.0/18 1.00!", "s 10.0.0.0/26 0.90!"}},
		"Gcloud":              {[]string{listed(full, "")}, []string{" 10.64.0.0/18 0.97!"}},
		"Exactly80Percent":    {[]string{listed("defaultPodIpv4RangeUtilization: 0.8", "")}, []string{" 10.64.0.0/18 0.80"}},
		"APoolsOwnRange": {
			[]string{listed("defaultPodIpv4RangeUtilization: 0.1", "nodePools: [{networkConfig: {podRange: jobs, podIpv4CidrBlock: 10.65.0.0/20, podIpv4RangeUtilization: 1}}]")},
			[]string{" 10.64.0.0/18 0.10", "jobs 10.65.0.0/20 1.00+!"},
		},
		"AnEmptyAdditionalRange": {
			[]string{listed(full+", additionalPodRangesConfig: {podRangeNames: [more], podRangeInfo: [{rangeName: more}]}", "")},
			[]string{" 10.64.0.0/18 0.97"},
		},
		"AFullAdditionalRange": {
			[]string{listed(full+", additionalPodRangesConfig: {podRangeNames: [more], podRangeInfo: [{rangeName: more, utilization: 0.9}]}", "")},
			[]string{" 10.64.0.0/18 0.97!", "more invalid Prefix 0.90+!"},
		},
		"ASecondSubnet": {[]string{listed(full+", additionalIpRangesConfigs: [{subnetwork: t, podIpv4RangeNames: [more]}]", "")}, []string{" 10.64.0.0/18 0.97"}},
		"AutoIPAM":      {[]string{listed(full+", autoIpamConfig: {enabled: true}", "")}, []string{" 10.64.0.0/18 0.97"}},
		"Autopilot":     {[]string{listed(full, "autopilot: {enabled: true}")}, nil},
		"NoFigures":     {[]string{listed("", "nodePools: [{name: a, initialNodeCount: 60}]"), subnet}, nil},
		"WrongType":     {[]string{listed(`defaultPodIpv4RangeUtilization: "0.97"`, "nodePools: [{networkConfig: {podIpv4RangeUtilization: 97}}]")}, nil},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			network := mustRun(t, request(t, "", tc.resources)).Networks[0]
			var got []string
			for _, u := range network.RoomInUse {
				row := fmt.Sprintf("%s %s %.2f", u.Name, u.CIDR, u.Ratio)
				if u.LowerBound {
					row += "+"
				}
				if u.NearlyFull {
					row += "!"
				}
				got = append(got, row)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			if want := strings.Count(strings.Join(tc.want, ""), "!"); strings.Count(fmt.Sprint(network.Findings), string(RangeNearlyFull)) != want {
				t.Errorf("want %d of %s, got %v", want, RangeNearlyFull, network.Findings)
			}
		})
	}
}

func TestTheMapShowsRoomInUseAsText(t *testing.T) {
	hostile := listedCluster("odd", `ipAllocationPolicy: {additionalPodRangesConfig: {podRangeInfo: [{rangeName: "<b>x", utilization: 0.9}]}}`)
	page, err := mustRun(t, request(t, "", []string{countedCluster("shop", 30), hostile})).HTML()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Room in use (2)", `<meter value="0.938"`, "<td>nodes take 60 of its 64 blocks of /24 (94%)", "<td>&lt;b&gt;x</td>"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if strings.Contains(page, "<b>x") {
		t.Error("a range's name has become markup")
	}
}
