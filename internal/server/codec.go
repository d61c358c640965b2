package server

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
	// Value. Four more lead to a resource.
	maxMessageLevels = 4 + 3*maxNesting
)

var errTooDeep = fmt.Errorf("objects and lists are nested more than %d levels deep", maxNesting)

// A codec is gRPC's standard codec, except that it skips the parts of a
// request's required resources that the function doesn't read. They are most of
// a request, and decoding them would be most of the function's work.
type codec struct {
	encoding.CodecV2
	request *filter
}

func newCodec(readPaths [][]string) codec {
	return codec{CodecV2: encoding.GetCodecV2(grpcproto.Name), request: requestFilter(readPaths)}
}

func (c codec) Unmarshal(data mem.BufferSlice, into any) error {
	req, ok := into.(*fnv1.RunFunctionRequest)
	if !ok {
		return c.CodecV2.Unmarshal(data, into)
	}
	in := frames{Reader: data.Reader()}
	defer in.Close()

	kept, err := in.appendKept(nil, c.request, in.Remaining(), maxMessageLevels)
	if err != nil {
		return err
	}
	err = proto.UnmarshalOptions{RecursionLimit: maxMessageLevels}.Unmarshal(kept, req)
	// The protobuf module doesn't export this error.
	if err != nil && strings.Contains(err.Error(), "recursion depth") {
		return errTooDeep
	}
	return err
}
