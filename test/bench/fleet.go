package main

import (
	"fmt"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"function-gke/test/support/bigcluster"
)

// A layout is a number of running clusters in one network. They have the lowest
// master ranges, but for one gap.
type layout int

func (l layout) gap() int { return int(l) * 9 / 10 }

// cluster returns the nth cluster.
func (l layout) cluster(n int) map[string]any {
	if n >= l.gap() {
		n++
	}
	return bigcluster.New(fmt.Sprintf("cluster-%05d", n), "", "shared", bigcluster.MasterRange(n))
}

// free returns the nth free master range.
func (l layout) free(n int) string {
	if n == 0 {
		return bigcluster.MasterRange(l.gap())
	}
	return bigcluster.MasterRange(int(l) + n)
}

// A fleet is a layout as Crossplane sends it.
type fleet struct {
	// encoded is a Resources message. Decoded, a large one takes gigabytes.
	encoded    []byte
	lowestFree string
}

func newFleet(clusters int) (fleet, error) {
	f := fleet{lowestFree: layout(clusters).free(0)}
	for n := range clusters {
		cluster, err := structpb.NewStruct(layout(clusters).cluster(n))
		if err != nil {
			return fleet{}, err
		}
		f.encoded, err = proto.MarshalOptions{}.MarshalAppend(f.encoded, &fnv1.Resources{Items: []*fnv1.Resource{{Resource: cluster}}})
		if err != nil {
			return fleet{}, err
		}
	}
	return f, nil
}

// with returns the fleet and some more. Unknown fields are sent as they are.
func (f fleet) with(more ...*fnv1.Resource) *fnv1.Resources {
	resources := &fnv1.Resources{Items: more}
	resources.ProtoReflect().SetUnknown(f.encoded)
	return resources
}
