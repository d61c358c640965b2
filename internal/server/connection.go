package server

import (
	"context"
	"net"
	"sync"

	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/peer"
)

// Remembered returns the one value that lives as long as a call's connection. Renders
// that share a process each have their own, and so never see each other's. A call
// that came over no connection gets a new value.
func Remembered[T any](ctx context.Context, create func() T) T {
	if from, ok := peer.FromContext(ctx); ok {
		if c, ok := from.AuthInfo.(*connection); ok {
			c.once.Do(func() { c.value = create() })
			return c.value.(T)
		}
	}
	return create()
}

// A connection rides on the handshake's result, which gRPC gives to every call. A
// stats handler could carry it too, but would keep each request's frames alive.
type connection struct {
	credentials.AuthInfo
	once  sync.Once
	value any
}

type remembering struct {
	credentials.TransportCredentials
}

func (r remembering) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	conn, info, err := r.TransportCredentials.ServerHandshake(raw)
	return conn, &connection{AuthInfo: info}, err
}
