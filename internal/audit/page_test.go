package audit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	masterTip = regexp.MustCompile(`<title>master \S+\nCluster (\w+)(?:\nNetwork: p/(\w+))?<`)
	linkToMap = regexp.MustCompile(`<a href="#network-(\d+)">the map of p/(\w+)</a>`)
)

// mapsOf says for each network whose ranges its map has, or where that map is.
func mapsOf(page string) (maps []string) {
	for _, section := range strings.Split(page, "<section>")[1:] {
		var parts []string
		for _, tip := range masterTip.FindAllStringSubmatch(section, -1) {
			parts = append(parts, strings.TrimSuffix(tip[1]+"@"+tip[2], "@"))
		}
		parts = slices.Compact(slices.Sorted(slices.Values(parts)))
		for _, link := range linkToMap.FindAllStringSubmatch(section, -1) {
			parts = append(parts, fmt.Sprintf("see %s at %s", link[2], link[1]))
		}
		parts = append(parts, fmt.Sprint("bars=", strings.Count(section, ">Pool master")), fmt.Sprint("marks=", strings.Count(section, "<title>Overlap")))
		maps = append(maps, strings.Join(parts, " "))
	}
	return maps
}

func TestAnAddressSpaceIsDrawnOnce(t *testing.T) {
	const path, pool = "projects/p/global/networks/", "pools: {master: {cidrs: [172.16.0.0/24]}}, "
	peer := func(a, b string) string {
		return managed("NetworkPeering", a+b, "network: "+path+a+", peerNetwork: "+path+b)
	}
	clusters := []string{
		private("w", "network: "+path+"a", "172.16.0.48/28"), private("x", "network: "+path+"b", "172.16.0.0/28"),
		private("v", "network: "+path+"c", "172.16.0.16/28"), private("z", "network: "+path+"d", "172.16.0.16/28"),
	}
	const seeA = "see a at 0 bars=0 marks=0"
	asOne := []string{"v@c w@a x@b z@d bars=1 marks=1", seeA, seeA, seeA}
	cases := map[string]struct {
		input    string
		peerings []string
		want     []string
		headings []string
	}{
		"Apart":    {want: []string{"w bars=1 marks=0", "x bars=1 marks=0", "v bars=1 marks=0", "z bars=1 marks=0"}},
		"ScopeAll": {input: "fleet: {scope: All}", want: asOne},
		"Spokes":   {peerings: []string{peer("a", "c"), peer("b", "c"), peer("d", "c"), peer("c", "d")}, want: asOne},
		"TwoLists": {
			input: "fleet: {peered: [[a, b], [c, d]]}",
			want:  []string{"w@a x@b bars=1 marks=0", seeA, "v@c z@d bars=1 marks=1", "see c at 2 bars=0 marks=0"},
		},
		"ListsThatShareANetwork": {
			input: "fleet: {peered: [[a, b, c], [c, d]]}",
			want:  []string{"w@a x@b bars=1 marks=0", seeA, "v bars=1 marks=1", "z bars=1 marks=1"},
		},
		"OneWithItsOwnPool": {
			input:    "fleet: {scope: All}, networks: [{name: d, pools: {master: {cidrs: [172.17.0.0/24]}}}]",
			want:     []string{"v@c w@a x@b z@d bars=2 marks=1", seeA, seeA, seeA},
			headings: []string{">Pool master for p/a and 2 more: ", ">Pool master for p/d: "},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			page, err := mustRun(t, request(t, pool+tc.input, slices.Concat(clusters, tc.peerings))).HTML()
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(tc.want, mapsOf(page)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			for _, heading := range tc.headings {
				if !strings.Contains(page, heading) {
					t.Errorf("the page lacks %q", heading)
				}
			}
		})
	}
}

func TestEmptyNetworksThatLookAlikeShareAMap(t *testing.T) {
	var networks []string
	for _, name := range []string{"a", "b", "c"} {
		networks = append(networks, managed("Network", name, "project: p, autoCreateSubnetworks: false"))
	}
	page, err := mustRun(t, request(t, "networks: [{name: c, reserved: [172.16.0.0/24]}]", networks)).HTML()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"bars=1 marks=0", "see a at 0 bars=0 marks=0", "bars=1 marks=0"}, mapsOf(page)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
