package server

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"github.com/go-logr/logr/funcr"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/structpb"

	"function-gke/internal/codec"
	"function-gke/internal/life"
	"function-gke/internal/plan"
	"function-gke/test/support/prototest"
)

// A running server, on loopback.
type running struct {
	conn   *grpc.ClientConn
	client fnv1.FunctionRunnerServiceClient
	server *Server
	stop   context.CancelFunc
	// served waits for Serve to return.
	served func() error

	mu  sync.Mutex
	log strings.Builder
}

type functionFunc struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
	run func(*fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)
}

func (f functionFunc) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return f.run(req)
}

// scripted panics if the request's tag says so.
var scripted = functionFunc{run: func(req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	if req.GetMeta().GetTag() == "panic" {
		panic("boom")
	}
	return &fnv1.RunFunctionResponse{}, nil
}}

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func start(t *testing.T, s Server) *running {
	t.Helper()
	r := &running{server: &s}
	s.Credentials, s.MaxRequestBytes, s.Metrics = insecure.NewCredentials(), 1<<20, NewMetrics[string](nil)
	s.Log = logging.NewLogrLogger(funcr.New(func(_, line string) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.log.WriteString(line + "\n")
	}, funcr.Options{}))

	listener := listen(t)
	ctx, stop := context.WithCancel(context.Background())
	result := make(chan error, 1)
	go func() { result <- s.Serve(ctx, listener) }()
	r.stop, r.served = stop, sync.OnceValue(func() error { return <-result })

	var err error
	if r.conn, err = grpc.NewClient(listener.Addr().String(), grpc.WithTransportCredentials(s.Credentials)); err != nil {
		t.Fatal(err)
	}
	r.client = fnv1.NewFunctionRunnerServiceClient(r.conn)
	t.Cleanup(func() {
		_ = r.conn.Close()
		stop()
		if err := r.served(); err != nil {
			t.Errorf("Serve(): %v", err)
		}
	})
	return r
}

func (r *running) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

func (r *running) metrics() string { return scrape(r.server.Metrics) }

func scrape(m *Metrics) string {
	page := httptest.NewRecorder()
	m.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return page.Body.String()
}

// awaitText waits for want to appear. A call is recorded after its response is sent.
func awaitText(t *testing.T, text func() string, want string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(text(), want); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("want %q in:\n%s", want, text())
		}
	}
}

func TestBothVersionsAreServedAndFiltered(t *testing.T) {
	echo := functionFunc{run: func(req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		objects, err := codec.Objects(req.GetExtraResources()["fleet"]) //nolint:staticcheck // Crossplane 1.x has only this field.
		if err != nil {
			return nil, err
		}
		first, err := structpb.NewStruct(objects[0])
		return &fnv1.RunFunctionResponse{Context: first}, err
	}}
	r := start(t, Server{Function: echo, ReadPaths: [][]string{{"kind"}}})
	req := prototest.Request(t, `{"extraResources": {"fleet": {"items": [{"resource": {"kind": "K", "status": {}}}]}}}`)
	want := prototest.Request(t, `{"context": {"kind": "K"}}`).GetContext()

	for _, method := range []string{fnv1.FunctionRunnerService_RunFunction_FullMethodName, fnv1beta1.FunctionRunnerService_RunFunction_FullMethodName} {
		rsp := &fnv1beta1.RunFunctionResponse{}
		if err := r.conn.Invoke(t.Context(), method, req, rsp); err != nil {
			t.Fatalf("%s: %v", method, err)
		}
		if diff := prototest.Diff(want, rsp.GetContext()); diff != "" {
			t.Errorf("%s: -want, +got:\n%s", method, diff)
		}
	}
}

func TestOneBadCall(t *testing.T) {
	cases := map[string]struct {
		reason      string
		req         *fnv1.RunFunctionRequest
		wantCode    codes.Code
		wantMessage string
		wantLog     string
	}{
		"Panic": {
			reason:   "A panic fails its own call, and the log has the stack.",
			req:      prototest.Request(t, `{"meta": {"tag": "panic"}}`),
			wantCode: codes.Internal, wantMessage: "boom", wantLog: "server_test.go",
		},
		"TooLarge": {
			reason:   "gRPC's refusal has the limit, and the log names the flag.",
			req:      prototest.Request(t, `{"input": {"a": "`+strings.Repeat("x", 1<<20)+`"}}`),
			wantCode: codes.ResourceExhausted, wantMessage: "1048576", wantLog: "--max-recv-message-size",
		},
		"TooDeep": {
			reason:   "The refusal has the limit.",
			req:      prototest.Request(t, `{"input": `+strings.Repeat(`{"a":`, 250)+"1"+strings.Repeat("}", 250)+"}"),
			wantCode: codes.Internal, wantMessage: "more than 200 levels", wantLog: "more than 200 levels",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			r := start(t, Server{Function: scripted})
			_, err := r.client.RunFunction(t.Context(), tc.req)
			if got := status.Convert(err); got.Code() != tc.wantCode || !strings.Contains(got.Message(), tc.wantMessage) {
				t.Errorf("%s\nwant %s with %q, got %v", tc.reason, tc.wantCode, tc.wantMessage, err)
			}
			if _, err := r.client.RunFunction(t.Context(), &fnv1.RunFunctionRequest{}); err != nil {
				t.Errorf("the next call fails: %v", err)
			}
			awaitText(t, r.logged, tc.wantLog)
			awaitText(t, r.metrics, fmt.Sprintf(`function_gke_calls_total{code="%s"} 1`, tc.wantCode))
			awaitText(t, r.metrics, `function_gke_calls_total{code="OK"} 1`)
			awaitText(t, r.metrics, `function_gke_call_duration_seconds_count 2`)
		})
	}
}

func TestGracefulStop(t *testing.T) {
	entered, finish := make(chan struct{}), make(chan struct{})
	r := start(t, Server{Function: functionFunc{run: func(*fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		close(entered)
		<-finish
		return &fnv1.RunFunctionResponse{}, nil
	}}})
	result := make(chan error, 1)
	go func() {
		_, err := r.client.RunFunction(t.Context(), &fnv1.RunFunctionRequest{})
		result <- err
	}()

	<-entered
	state := r.conn.GetState()
	r.stop()
	// The connection leaves its state when the server has begun to stop.
	r.conn.WaitForStateChange(t.Context(), state)
	close(finish)
	if err := <-result; err != nil {
		t.Errorf("the call under way fails: %v", err)
	}
	if err := r.served(); err != nil {
		t.Errorf("Serve(): %v", err)
	}
}

func TestMetricsPortTaken(t *testing.T) {
	r := start(t, Server{Function: scripted, MetricsAddress: listen(t).Addr().String()})
	if _, err := r.client.RunFunction(t.Context(), &fnv1.RunFunctionRequest{}); err != nil {
		t.Errorf("the function isn't served: %v", err)
	}
	awaitText(t, r.logged, "Cannot serve metrics")
}

func TestMetrics(t *testing.T) {
	m := NewMetrics[string](nil)
	m.Record(plan.Result{Allocated: []plan.Draw{{Use: "master"}, {Use: "master"}}, Refused: []life.Reason{life.ReasonPoolExhausted}})
	page := scrape(m)
	for _, want := range []string{
		`function_gke_allocations_total{pool="master"} 2`,
		`function_gke_refusals_total{reason="PoolExhausted"} 1`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("want %s in:\n%s", want, page)
		}
	}
}
