package server

import (
	"context"
	"path"

	"github.com/crossplane/function-sdk-go/logging"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/stats"
	"google.golang.org/grpc/status"
)

const runFunction = "RunFunction"

// A callRecorder counts and times calls. It is a stats.Handler because gRPC
// refuses a request that is too large before any interceptor sees it.
type callRecorder struct {
	metrics *Metrics
	log     logging.Logger
}

type recordedKey struct{}

func (callRecorder) TagRPC(ctx context.Context, info *stats.RPCTagInfo) context.Context {
	return context.WithValue(ctx, recordedKey{}, path.Base(info.FullMethodName) == runFunction)
}

func (r callRecorder) HandleRPC(ctx context.Context, event stats.RPCStats) {
	end, ok := event.(*stats.End)
	if !ok || ctx.Value(recordedKey{}) != true {
		return
	}
	code := status.Code(end.Error)
	switch code {
	case codes.ResourceExhausted:
		r.log.Info("Refused a request that is too large; raise --max-recv-message-size, or narrow the input's fleet.matchLabels", "error", end.Error.Error())
	case codes.InvalidArgument:
		r.log.Info("Refused a request that cannot be decoded", "error", end.Error.Error())
	}
	r.metrics.called(code.String(), end.EndTime.Sub(end.BeginTime))
}

func (callRecorder) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }

func (callRecorder) HandleConn(context.Context, stats.ConnStats) {}
