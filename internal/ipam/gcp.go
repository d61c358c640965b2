package ipam

import (
	"fmt"
	"net/netip"
	"slices"
)

var (
	// AutoMode is where an auto-mode network puts its subnets, present and future.
	AutoMode = netip.MustParsePrefix("10.128.0.0/9")

	// Broadcast is the one address of 240.0.0.0/4 that no range may have.
	Broadcast = netip.MustParsePrefix("255.255.255.255/32")

	// Docker is the default range of Docker's bridge.
	Docker = netip.MustParsePrefix("172.17.0.0/16")

	// Private has the ranges that GCP counts as not public.
	Private = Pool{
		netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("192.168.0.0/16"),
		netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("192.0.0.0/24"), netip.MustParsePrefix("192.0.2.0/24"),
		netip.MustParsePrefix("198.51.100.0/24"), netip.MustParsePrefix("203.0.113.0/24"), netip.MustParsePrefix("192.88.99.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"), netip.MustParsePrefix("240.0.0.0/4"),
	}

	sharedServices = netip.MustParsePrefix("34.118.224.0/20")

	forbidden = []struct {
		prefix netip.Prefix
		use    string
	}{
		{netip.MustParsePrefix("0.0.0.0/8"), "the local network"},
		{netip.MustParsePrefix("127.0.0.0/8"), "loopback"},
		{netip.MustParsePrefix("169.254.0.0/16"), "link-local addresses"},
		{netip.MustParsePrefix("224.0.0.0/4"), "multicast"},
		{Broadcast, "broadcast"},
		{sharedServices, "GKE's services"},
		{netip.MustParsePrefix("199.36.153.4/30"), "restricted.googleapis.com"},
		{netip.MustParsePrefix("199.36.153.8/30"), "private.googleapis.com"},
		{netip.MustParsePrefix("35.191.0.0/16"), "Google's health checks"},
		{netip.MustParsePrefix("130.211.0.0/22"), "Google's health checks"},
		{netip.MustParsePrefix("35.235.240.0/20"), "Identity-Aware Proxy"},
		{netip.MustParsePrefix("35.199.192.0/19"), "Cloud DNS and Service Directory"},
		{netip.MustParsePrefix("35.199.224.0/19"), "Serverless VPC Access"},
	}
)

// IsSharedServices reports whether the range is part of the one that GKE gives
// to every cluster's services. Nothing else may use it.
func IsSharedServices(prefix netip.Prefix) bool {
	return Contains(sharedServices, prefix)
}

// IsPrivate reports whether a range is private, or otherwise reserved.
func IsPrivate(prefix netip.Prefix) bool { return Private.Contains(prefix) }

// CheckUsable returns an error if GCP forbids any of the ranges in a network.
func CheckUsable(prefixes ...netip.Prefix) error {
	for _, f := range forbidden {
		if slices.ContainsFunc(prefixes, f.prefix.Overlaps) {
			return fmt.Errorf("overlaps %s (%s), which GCP forbids in a network", f.prefix, f.use)
		}
	}
	return nil
}

// Sizes is a span of prefix lengths, from the largest block to the smallest.
type Sizes struct{ Largest, Smallest int }

// The sizes that GCP accepts. GKE is stricter about a range that it creates
// itself than about a Subnetwork's secondary range.
var (
	MasterSizes            = Sizes{28, 28}
	NodeSizes              = Sizes{9, 29}
	ClusterPodSizes        = Sizes{9, 24}
	SecondaryPodSizes      = Sizes{9, 28}
	ClusterServicesSizes   = Sizes{16, 27}
	SecondaryServicesSizes = Sizes{16, 28}
	SubnetSizes            = Sizes{4, 29}
	PrivateServicesSizes   = Sizes{8, 29}
	// AddressSizes is loose, as each service has its own bounds.
	AddressSizes = Sizes{4, 32}
)

// Check returns an error if size is outside the span.
func (s Sizes) Check(size int) error {
	switch {
	case s.Largest <= size && size <= s.Smallest:
		return nil
	case s.Largest == s.Smallest:
		return fmt.Errorf("must be a /%d", s.Largest)
	}
	return fmt.Errorf("must be from /%d to /%d in size", s.Largest, s.Smallest)
}
