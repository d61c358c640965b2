package oracle

import (
	"unsafe"

	"function-gke/internal/fleet"
	oldfleet "function-gke/test/oracle/old/fleet"
)

// The two types have the same fields. The build fails if their sizes differ.
var _ [unsafe.Sizeof(fleet.Network{})]byte = [unsafe.Sizeof(oldfleet.Network{})]byte{}

// oldNetwork converts a rival's network, whose fields are private.
func oldNetwork(network fleet.Network) oldfleet.Network {
	return *(*oldfleet.Network)(unsafe.Pointer(&network))
}
