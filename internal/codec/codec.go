// Package codec is gRPC's standard codec, except that it skips the parts of a
// request's required resources and schemas that the function doesn't read. They are
// most of a request, and decoding them would be most of the function's work. What is
// left of them is read with Objects.
package codec

import (
	"fmt"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"
)

const (
	// maxNesting is how deep objects may nest in any part of a request that is
	// decoded. A running Cluster with its managedFields has about ten levels.
	maxNesting = 200
	// An object is three protobuf messages deep: a Struct, its entry and a
	// Value.
	maxStructLevels = 3 * maxNesting
	// Four more lead from the request to a resource.
	maxMessageLevels = 4 + maxStructLevels
)

var errTooDeep = fmt.Errorf("objects and lists are nested more than %d levels deep", maxNesting)

type codec struct {
	encoding.CodecV2
	request *filter
}

// New returns a codec that keeps only these paths of required resources. A path
// is a list of object keys from the resource's root. It passes through lists,
// and keeps everything below its end.
func New(readPaths [][]string) encoding.CodecV2 {
	return codec{CodecV2: encoding.GetCodecV2(grpcproto.Name), request: requestFilter(readPaths)}
}

func (c codec) Unmarshal(data mem.BufferSlice, into any) error {
	req, ok := into.(*fnv1.RunFunctionRequest)
	if !ok {
		return c.CodecV2.Unmarshal(data, into)
	}
	in := frames{Reader: data.Reader()}
	defer in.Close()

	// About a tenth of a running cluster is read.
	kept, err := in.appendKept(make([]byte, 0, in.Remaining()/8), c.request, in.Remaining(), maxMessageLevels)
	if err != nil {
		return err
	}
	return unmarshal(kept, req, maxMessageLevels)
}

// unmarshal is the standard decoder, for a message this many messages deep at most.
func unmarshal(encoded []byte, into proto.Message, levels int) error {
	err := proto.UnmarshalOptions{RecursionLimit: levels}.Unmarshal(encoded, into)
	// The protobuf module doesn't export this error.
	if err != nil && strings.Contains(err.Error(), "recursion depth") {
		return errTooDeep
	}
	return err
}
