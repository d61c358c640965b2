package ipam

import (
	"crypto/sha256"
	"encoding/binary"
	"net/netip"

	"go4.org/netipx"
)

// StartFor returns where the search by name starts for one range. rangeName is empty but for a secondary range.
//
// This must never change, nor the way that Search numbers blocks. A cluster that is made again after an
// upgrade would get other ranges than its firewalls know. README.md gives the method.
func StartFor(owner, resource, rangeName string) uint64 {
	sum := sha256.Sum256([]byte(owner + "/" + resource + "/" + rangeName))
	return binary.BigEndian.Uint64(sum[:])
}

// Search returns the first block of this size in free, which is what Without has left of the pool. It begins at
// the block numbered start, goes upward and wraps round. The blocks are numbered from 0 through the pool's CIDRs
// in their order. Taken blocks count too, so that a start means the same block whatever others hold.
func (p Pool) Search(free Pool, size int, start uint64) (netip.Prefix, bool) {
	block, found := free.Without(p.before(size, start)...).Lowest(size)
	if found {
		return block, true
	}
	return free.Lowest(size)
}

// before returns the blocks that are numbered lower than start, which wraps round too.
func (p Pool) before(size int, start uint64) (passed []netip.Prefix) {
	left := start % max(p.Blocks(size), 1)
	for _, cidr := range p {
		if left == 0 {
			break
		}
		count := Pool{cidr}.Blocks(size)
		if left < count {
			last := toAddr(toNumber(cidr.Addr()) + left<<(32-size) - 1)
			return netipx.IPRangeFrom(cidr.Addr(), last).AppendPrefixes(passed)
		}
		passed = append(passed, cidr)
		left -= count
	}
	return passed
}

// StartAt returns the start from which Search tries this block first. The pool must contain the block.
func (p Pool) StartAt(block netip.Prefix) uint64 {
	for i, cidr := range p {
		if Contains(cidr, block) {
			return p[:i].Blocks(block.Bits()) + (toNumber(block.Addr())-toNumber(cidr.Addr()))>>(32-block.Bits())
		}
	}
	return 0
}

func toNumber(addr netip.Addr) uint64 { return uint64(binary.BigEndian.Uint32(addr.AsSlice())) }

func toAddr(number uint64) netip.Addr {
	return netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint64(nil, number)[4:]))
}
