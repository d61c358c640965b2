//go:build e2e

// Package controlplane runs etcd, kube-apiserver, Crossplane and composition
// functions as processes on loopback. There are no pods, and no garbage
// collector: deleting a composite leaves the resources that it composed.
package controlplane

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/gcptest"
	"function-gke/test/support/servertest"
	"function-gke/test/support/tool"
)

// The names by which a Composition calls the two functions.
const (
	FunctionGKE        = "function-gke"
	FunctionTemplating = "function-go-templating"
)

// Options say what to run.
type Options struct {
	// Crossplane is the folder under tools/ that pins its version.
	Crossplane string
	// CrossplaneFlags are added to those that it always gets.
	CrossplaneFlags []string
	// CRDs are files to install before Crossplane starts.
	CRDs []string
	// Patience bounds each Await.
	Patience time.Duration
}

// A ControlPlane is a running API server with Crossplane and both functions.
type ControlPlane struct {
	// Client is an administrator's client, with no cache.
	Client client.WithWatch
	// TLS serves for either side of a connection to a function.
	TLS *tls.Config

	Crossplane *Process
	Function   *Function

	ctx      context.Context
	cancel   context.CancelCauseFunc
	patience time.Duration
	dir      string
	group    *group

	apiServer *Process
	apiURL    string
	api       rest.Interface

	// gcp is where a function finds default credentials, unless it has a stand-in of its own.
	gcp *gcptest.Server
}

// Start gets the binaries, builds the function from this checkout, and starts
// everything. Call Stop when done.
func Start(o Options) (*ControlPlane, error) {
	cp, err := newControlPlane(o.Patience)
	if err != nil {
		return nil, err
	}
	if err := cp.start(o); err != nil {
		defer cp.Stop()
		return nil, fmt.Errorf("cannot start the control plane: %w\n%s", err, cp.LogTails())
	}
	return cp, nil
}

func newControlPlane(patience time.Duration) (*ControlPlane, error) {
	dir, err := os.MkdirTemp("", "function-gke-e2e-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder for the control plane: %w", err)
	}
	cp := &ControlPlane{dir: dir, patience: patience}
	cp.ctx, cp.cancel = context.WithCancelCause(context.Background())
	if cp.group, err = newGroup(dir, cp.cancel); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return cp, nil
}

func (cp *ControlPlane) start(o Options) error {
	root, err := tool.Root()
	if err != nil {
		return err
	}
	// The binary is the plane's own, as an edit during a long run must not reach a restarted function.
	if err := tool.Build(cp.ctx, root, cp.path(FunctionGKE)); err != nil {
		return err
	}
	if cp.TLS, err = servertest.MutualTLS(cp.dir); err != nil {
		return err
	}
	if cp.gcp, err = gcptest.New(cp.Abort); err != nil {
		return err
	}
	context.AfterFunc(cp.ctx, cp.gcp.Close)
	if err := cp.startKubernetes(); err != nil {
		return err
	}
	if err := cp.InstallCRDs(o.CRDs...); err != nil {
		return err
	}
	if err := cp.startCrossplane(o.Crossplane, o.CrossplaneFlags); err != nil {
		return err
	}
	return cp.startFunctions()
}

// Stop ends every process, and removes their files.
func (cp *ControlPlane) Stop() {
	cp.cancel(errors.New("the control plane was stopped"))
	cp.group.stop()
	_ = os.RemoveAll(cp.dir) // What stays is in the system's temporary folder.
}

// Abort makes every Await give up, for a cause that waiting won't mend.
func (cp *ControlPlane) Abort(cause error) {
	cp.cancel(cause)
}

// Context ends when the control plane is stopped or aborted, or one of its
// processes dies.
func (cp *ControlPlane) Context() context.Context {
	return cp.ctx
}

// Await calls check until it returns nil. It returns check's last error when
// its patience runs out, or as soon as the context ends.
func (cp *ControlPlane) Await(check func() error) error {
	ctx, cancel := context.WithTimeoutCause(cp.ctx, cp.patience, fmt.Errorf("gave up after %s", cp.patience))
	defer cancel()
	for {
		err := check()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", context.Cause(ctx), err)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// LogTails returns the end of each process's log, but for those that a test has killed.
func (cp *ControlPlane) LogTails() string {
	var tails strings.Builder
	for _, p := range cp.group.members {
		if !p.killed.Load() {
			fmt.Fprintf(&tails, "==> %s <==\n%s", p.Name, p.logTail())
		}
	}
	return tails.String()
}

func (cp *ControlPlane) path(name string) string {
	return filepath.Join(cp.dir, name)
}
