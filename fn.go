package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/crossplane/function-sdk-go/logging"

	"function-gke/internal/function"
	"function-gke/internal/gcp"
	"function-gke/internal/gke"
	"function-gke/internal/server"
	"function-gke/internal/watch"
)

// serveCommand serves the function, which is in internal/function.
type serveCommand struct {
	Debug              bool   `short:"d" help:"Log debug messages too."`
	Network            string `default:"tcp" help:"Network on which to listen for gRPC connections."`
	Address            string `default:":9443" help:"Address at which to listen for gRPC connections."`
	TLSCertsDir        string `env:"TLS_SERVER_CERTS_DIR" placeholder:"DIR" help:"Directory with the server's tls.crt and tls.key, and the ca.crt that verifies clients."`
	Insecure           bool   `help:"Serve without mutual TLS, for development. Overrides --tls-certs-dir."`
	MaxRecvMessageSize int    `default:"128" help:"Largest request to accept, in MB. A read of the fleet is one request."`
	MetricsAddress     string `default:":8080" help:"Address at which to serve Prometheus metrics. Empty switches them off."`
	Watch              bool   `help:"Watch the fleet, with KUBECONFIG or the pod's service account, so that Crossplane needn't send it."`

	GCPEndpoint gcp.Endpoint `name:"gcp-endpoint" placeholder:"URL" help:"Send the calls of gcp.read, and their token, to a proxy at this scheme and host."`
}

func (c *serveCommand) Validate() error {
	// A protobuf message must be smaller than 2 GiB.
	if c.MaxRecvMessageSize < 1 || c.MaxRecvMessageSize > 2047 {
		return fmt.Errorf("--max-recv-message-size is in MB and must be from 1 to 2047, not %d", c.MaxRecvMessageSize)
	}
	if c.TLSCertsDir == "" && !c.Insecure {
		return errors.New("set --tls-certs-dir or TLS_SERVER_CERTS_DIR, or --insecure for development")
	}
	return nil
}

func (c *serveCommand) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	log, err := logging.NewLogger(c.Debug)
	if err != nil {
		return err
	}
	credentials, err := server.Credentials(c.TLSCertsDir, c.Insecure)
	if err != nil {
		return err
	}
	listener, err := net.Listen(c.Network, c.Address)
	if err != nil {
		return fmt.Errorf("cannot listen for gRPC connections: %w", err)
	}
	fn := function.New(log, c.GCPEndpoint, ctx.Done())
	if c.Watch {
		if err := startWatching(ctx, fn, log); err != nil {
			return err
		}
	}
	srv := server.Server{
		Function:        fn,
		ReadPaths:       gke.ReadPaths(),
		Credentials:     credentials,
		MaxRequestBytes: c.MaxRecvMessageSize << 20,
		MetricsAddress:  c.MetricsAddress,
		Metrics:         fn.Metrics(),
		Log:             log,
	}
	return srv.Serve(ctx, listener)
}

func startWatching(ctx context.Context, fn *function.Function, log logging.Logger) error {
	config, err := watch.Config()
	if err != nil {
		return err
	}
	w, err := watch.New(config, log)
	if err != nil {
		return err
	}
	fn.UseWatch(w)
	// The calls that finish after a SIGTERM still need news.
	go w.Run(context.WithoutCancel(ctx))
	return nil
}
