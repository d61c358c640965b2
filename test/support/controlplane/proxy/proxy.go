//go:build e2e

// Package proxy stands between Crossplane and a function, so that a test can
// see or delay each call, or spread the calls over replicas.
package proxy

import (
	"context"
	"crypto/tls"
	"fmt"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
)

const maxMessageSize = 128 << 20

// A Call is a request that a replica has answered.
type Call struct {
	Request  *fnv1.RunFunctionRequest
	Response *fnv1.RunFunctionResponse

	reads bool
}

// Composite returns the name of the composite that the call is about.
func (c Call) Composite() string {
	metadata := c.Request.GetObserved().GetComposite().GetResource().GetFields()["metadata"]
	return metadata.GetStructValue().GetFields()["name"].GetStringValue()
}

// Asks tells whether the response requires a list of resources.
func (c Call) Asks() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(selectors(c.Response))), isList)
}

// LooksUp tells whether the response requires resources by name, and no list.
func (c Call) LooksUp() bool { return len(selectors(c.Response)) > 0 && !c.Asks() }

// AsksForSchemas tells whether the response requires schemas.
func (c Call) AsksForSchemas() bool { return len(c.Response.GetRequirements().GetSchemas()) > 0 }

// Finishes tells whether the response requires nothing, and so has the step's outcome.
func (c Call) Finishes() bool { return len(selectors(c.Response)) == 0 && !c.AsksForSchemas() }

// Reads tells whether the request brings a list of resources.
func (c Call) Reads() bool { return c.reads }

// selectors returns what a response requires, by either protocol.
func selectors(rsp *fnv1.RunFunctionResponse) map[string]*fnv1.ResourceSelector {
	return merged(rsp.GetRequirements().GetResources(), rsp.GetRequirements().GetExtraResources()) //nolint:staticcheck // Crossplane 1 knows no other.
}

func isList(s *fnv1.ResourceSelector) bool { return s.GetMatchName() == "" }

func merged[V any](a, b map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return both
}

// A Hook sees each call. Crossplane gets the response when the hook returns.
type Hook func(ctx context.Context, call Call)

// A Proxy forwards each call to a replica.
type Proxy struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	Address string

	server   *grpc.Server
	replicas []*grpc.ClientConn
	hook     Hook
	route    func(Call) int // to one of the replicas
	// lists has the keys under which any response has required a list. A request has no selectors.
	lists sync.Map
}

// Start serves on loopback, with mutual TLS on both sides. It sends each call to the next
// replica in turn, as Crossplane does with the pods behind a function's headless Service.
func Start(config *tls.Config, hook Hook, replicas ...string) (*Proxy, error) {
	var calls atomic.Int64
	return start(config, hook, replicas, func(Call) int { return int(calls.Add(1)) })
}

// StartApart gives each of n composites a connection of its own to one replica.
// A function shares nothing between connections, so they know nothing of each other.
func StartApart(config *tls.Config, hook Hook, replica string, n int) (*Proxy, error) {
	var mu sync.Mutex
	var seen []string
	return start(config, hook, slices.Repeat([]string{replica}, n), func(call Call) int {
		mu.Lock()
		defer mu.Unlock()
		if !slices.Contains(seen, call.Composite()) {
			seen = append(seen, call.Composite())
		}
		return slices.Index(seen, call.Composite())
	})
}

func start(config *tls.Config, hook Hook, replicas []string, route func(Call) int) (*Proxy, error) {
	creds := credentials.NewTLS(config)
	p := &Proxy{hook: hook, route: route, server: grpc.NewServer(grpc.Creds(creds), grpc.MaxRecvMsgSize(maxMessageSize))}
	for _, address := range replicas {
		conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(creds))
		if err != nil {
			p.Stop()
			return nil, fmt.Errorf("cannot make a client for %s: %w", address, err)
		}
		p.replicas = append(p.replicas, conn)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		p.Stop()
		return nil, fmt.Errorf("cannot listen: %w", err)
	}
	p.Address = listener.Addr().String()
	fnv1.RegisterFunctionRunnerServiceServer(p.server, p)
	go func() { _ = p.server.Serve(listener) }() // It ends with Stop.
	return p, nil
}

// Stop closes every connection.
func (p *Proxy) Stop() {
	p.server.Stop()
	for _, conn := range p.replicas {
		_ = conn.Close()
	}
}

// RunFunction forwards one call.
func (p *Proxy) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	replica := p.route(Call{Request: req}) % len(p.replicas)
	rsp, err := fnv1.NewFunctionRunnerServiceClient(p.replicas[replica]).RunFunction(ctx, req, grpc.WaitForReady(true))
	if err != nil {
		return nil, err
	}
	for key, selector := range selectors(rsp) {
		if isList(selector) {
			p.lists.Store(key, true)
		}
	}
	p.hook(ctx, Call{Request: req, Response: rsp, reads: p.bringsList(req)})
	return rsp, nil
}

func (p *Proxy) bringsList(req *fnv1.RunFunctionRequest) bool {
	for key := range merged(req.GetRequiredResources(), req.GetExtraResources()) { //nolint:staticcheck // Crossplane 1 knows no other.
		if _, found := p.lists.Load(key); found {
			return true
		}
	}
	return false
}
