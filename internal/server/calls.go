package server

import (
	"fmt"
	"runtime/debug"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// handle answers one call of RunFunction. It is a grpc.StreamHandler, which is
// the same as a unary one on the wire, because only that kind sees the request
// arrive: it can time that, recover from it, and report one that is too large.
func (s *Server) handle(fn any, stream grpc.ServerStream) (err error) {
	start := time.Now()
	defer func() {
		if cause := recover(); cause != nil {
			s.Log.Info("Recovered from a panic", "panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
			err = status.Errorf(codes.Internal, "function-gke panicked, which is a bug; its log has the stack: %v", cause)
		}
		s.Metrics.called(status.Code(err).String(), time.Since(start))
	}()

	req := &fnv1.RunFunctionRequest{}
	if err := stream.RecvMsg(req); err != nil {
		// gRPC has already answered, in words of its own.
		if status.Code(err) == codes.ResourceExhausted {
			s.Log.Info("Refused a request that is too large; raise --max-recv-message-size, or narrow the input's fleet.matchLabels", "error", err.Error())
		} else {
			s.Log.Info("Cannot receive a request", "error", err.Error())
		}
		return err
	}
	defer reuseFrames(fleetSize(req))()

	rsp, err := fn.(fnv1.FunctionRunnerServiceServer).RunFunction(stream.Context(), req)
	if err != nil {
		return err
	}
	return stream.SendMsg(rsp)
}

func fleetSize(req *fnv1.RunFunctionRequest) (size int) {
	for _, resources := range req.GetRequiredResources() {
		size += len(resources.GetItems())
	}
	for _, resources := range req.GetExtraResources() { //nolint:staticcheck // Crossplane 1.x has only this field.
		size += len(resources.GetItems())
	}
	return size
}
