// Package ipam is the arithmetic of IPv4 pools and ranges. It is pure, and
// knows nothing of Kubernetes.
package ipam

import (
	"errors"
	"fmt"
	"math/bits"
	"net/netip"
	"strconv"
	"strings"
)

// Parse reads an IPv4 CIDR strictly, for values that a user can correct.
func Parse(text string) (netip.Prefix, error) {
	prefix, err := netip.ParsePrefix(text)
	switch {
	case err != nil:
		return netip.Prefix{}, errors.New("must be a CIDR such as 10.0.0.0/16")
	case !prefix.Addr().Is4():
		return netip.Prefix{}, errors.New("must be IPv4")
	case prefix != prefix.Masked():
		return netip.Prefix{}, fmt.Errorf("has host bits set; did you mean %s?", prefix.Masked())
	}
	return prefix, nil
}

// ParseLoosely reads someone else's IPv4 CIDR. It masks host bits, because the
// range may be in use all the same.
func ParseLoosely(text string) (netip.Prefix, bool) {
	prefix, err := netip.ParsePrefix(strings.TrimSpace(text))
	if err != nil || !prefix.Addr().Is4() {
		return netip.Prefix{}, false
	}
	return prefix.Masked(), true
}

// ParseSize reads a bare size such as "/20".
func ParseSize(text string) (int, bool) {
	digits, found := strings.CutPrefix(text, "/")
	if !found {
		return 0, false
	}
	size, err := strconv.Atoi(digits)
	if err != nil || size < 0 || size > 32 || strconv.Itoa(size) != digits {
		return 0, false
	}
	return size, true
}

// SizeFor returns the size of the smallest block that has so many addresses.
func SizeFor(addresses int64) int {
	return 32 - bits.Len64(uint64(max(addresses, 1)-1))
}

// Addresses counts those in a block of a size.
func Addresses(size int) int64 { return 1 << (32 - size) }

// A Space is a range whose size is settled, as a CIDR or a bare size. The zero Space is none.
type Space struct {
	Text      string
	Size      int
	Addresses int64
}

// SpaceOf reads either form.
func SpaceOf(text string) Space {
	size, isKnown := ParseSize(text)
	if prefix, isCIDR := ParseLoosely(text); isCIDR {
		size, isKnown, text = prefix.Bits(), true, prefix.String()
	}
	if !isKnown {
		return Space{}
	}
	return Space{text, size, Addresses(size)}
}

// Contains reports whether inner lies wholly inside outer.
func Contains(outer, inner netip.Prefix) bool {
	return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
}
