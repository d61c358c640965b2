package audit

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"function-gke/internal/ipam"
)

func networkOf(pool string, cidrs ...netip.Prefix) Network {
	slices.SortFunc(cidrs, netip.Prefix.Compare)
	whole := ipam.Pool{netip.MustParsePrefix(pool)}
	n := Network{Pools: []Pool{{Name: "pods", CIDRs: whole, Addresses: whole.Blocks(32), free: whole.Without(cidrs...)}}}
	for _, cidr := range cidrs {
		n.Ranges = append(n.Ranges, Range{CIDR: cidr, Use: "pods", State: "Bound"})
	}
	return n
}

// widest has the most width that the map gives each range.
func widest(d *drawing) map[string]float64 {
	widths := map[string]float64{}
	for _, b := range d.Boxes {
		if strings.HasPrefix(b.Class, "range") {
			cidr := strings.Fields(b.Tip)[1]
			widths[cidr] = max(widths[cidr], b.Width)
		}
	}
	return widths
}

func TestARangeIsDrawnWhereItLies(t *testing.T) {
	d := draw(networkOf("10.0.0.0/8", netip.MustParsePrefix("10.0.0.0/9"), netip.MustParsePrefix("10.192.0.0/28")), nil)
	var got [][2]float64
	for _, b := range d.Boxes {
		if strings.HasPrefix(b.Class, "range") {
			got = append(got, [2]float64{b.X - barLeft, b.Width})
		}
	}
	// The /28 is a tick on the pool's bar, and then an eighth of its own.
	if want := [][2]float64{{0, barWidth / 2}, {barWidth * 3 / 4, narrowest}, {0, barWidth / 8}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryRangeIsLegibleOrCounted(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		cidrs := make([]netip.Prefix, 1+r.IntN([]int{3, 30, 300}[seed%3]))
		for i := range cidrs {
			address := [4]byte{byte(10 + r.IntN(2)), byte(r.IntN(256)), byte(r.IntN(256)), byte(r.IntN(256))}
			cidrs[i] = netip.PrefixFrom(netip.AddrFrom4(address), 7+r.IntN(26)).Masked()
		}
		n := networkOf("10.64.0.0/10", cidrs...)
		d := draw(n, nil)
		for _, b := range d.Boxes {
			if b.X < 0 || b.Width <= 0 || b.X+b.Width > d.Width || b.Y+b.Height > d.Height {
				t.Fatalf("seed %d: %+v lies outside the map", seed, b)
			}
		}

		widths, hidden, counted := widest(d), 0, 0
		for _, cidr := range cidrs {
			if widths[cidr.String()] == 0 || len(cidrs) <= mostRows && widths[cidr.String()] < barWidth>>legibleBits {
				hidden++
			}
		}
		for _, l := range lanesOf(n) {
			counted += l.tooSmall
		}
		if hidden > counted {
			t.Fatalf("seed %d: %d of %d ranges can't be seen, and the map admits to %d", seed, hidden, len(cidrs), counted)
		}
	}
}

func TestRoom(t *testing.T) {
	master, pods := Pool{Name: "master", Size: 28, ClustersThatFit: 14}, Pool{Name: "pods", Size: 16, ClustersThatFit: 1}
	for want, pools := range map[string][]Pool{
		"There is room for 1 more cluster, going by the pods pool.":     {master, pods},
		"There is room for 14 more clusters, going by the master pool.": {master, {Name: "nodes", ClustersThatFit: 60}, {Name: "privateServices"}},
		"No more clusters fit: the nodes pool has no free /22.":         {master, {Name: "nodes", Size: 22}},
		"": {master, {Name: "pods", Region: "us-east1"}},
	} {
		if got := (Network{Pools: pools}).room(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := (Network{Pools: []Pool{master, {Name: "services", Size: 20, ClustersThatFit: 9}}}).room(); got != "" {
		t.Errorf("with no pool for pods or nodes, got %q", got)
	}
}
