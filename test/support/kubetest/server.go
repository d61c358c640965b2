// Package kubetest is a stand-in for a Kubernetes API server on loopback. It has
// what a reflector needs: discovery, lists and watches, across all namespaces.
//
// It serves HTTP/2 over TLS, as a real one does. It has no selectors or streaming
// lists, validates nothing, and serves an object only in the version in which it was put.
package kubetest

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"function-gke/test/support/servertest"
)

// A Server stands in for an API server. It is safe for concurrent use.
type Server struct {
	// Kubeconfig is the path of a file that leads a client here.
	Kubeconfig string

	address string
	tls     *tls.Config

	mu sync.Mutex
	// stop ends the current spell of serving.
	stop func()
	// version is the latest resourceVersion. All kinds share it, as in etcd.
	version   int
	kinds     map[Kind]*collection
	forbidden map[Kind]bool
	requests  map[request]int
	// changed is closed, and replaced, by every change.
	changed   chan struct{}
	isStalled bool
}

// Start starts a server that lasts as long as the test, with some kinds installed.
func Start(t testing.TB, kinds ...Kind) *Server {
	t.Helper()
	s, err := New(t.TempDir(), kinds...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Stop)
	return s
}

// New is Start for a program. It writes its files in dir, which it needs to itself.
func New(dir string, kinds ...Kind) (*Server, error) {
	config, err := servertest.MutualTLS(dir)
	if err != nil {
		return nil, err
	}
	s := &Server{
		Kubeconfig: filepath.Join(dir, "kubeconfig"),
		tls:        config,
		version:    1,
		kinds:      map[Kind]*collection{},
		forbidden:  map[Kind]bool{},
		requests:   map[request]int{},
		changed:    make(chan struct{}),
	}
	for _, kind := range kinds {
		s.Install(kind)
	}
	if s.address, err = s.listen("127.0.0.1:0"); err != nil {
		return nil, err
	}
	text := fmt.Appendf(nil, kubeconfig, s.address, servertest.CAFile, servertest.CertFile, servertest.KeyFile)
	if err := os.WriteFile(s.Kubeconfig, text, 0o600); err != nil {
		s.Stop()
		return nil, fmt.Errorf("cannot write the kubeconfig: %w", err)
	}
	return s, nil
}

const kubeconfig = `apiVersion: v1
kind: Config
current-context: kubetest
contexts: [{name: kubetest, context: {cluster: kubetest, user: kubetest}}]
clusters: [{name: kubetest, cluster: {server: "https://%s", certificate-authority: %s}}]
users: [{name: kubetest, user: {client-certificate: %s, client-key: %s}}]
`

// Stop drops every connection, and has new ones refused. The objects stay, and can
// be changed meanwhile.
func (s *Server) Stop() {
	s.mu.Lock()
	stop := s.stop
	s.mu.Unlock()
	stop()
}

// Restart serves again after Stop, at the same address.
func (s *Server) Restart() error {
	_, err := s.listen(s.address)
	return err
}

func (s *Server) listen(address string) (string, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", fmt.Errorf("cannot listen as the API server: %w", err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /apis/{group}/{version}", s.discover)
	routes.HandleFunc("GET /apis/{group}/{version}/{resource}", s.read)
	server := &http.Server{
		Handler:   routes,
		TLSConfig: s.tls.Clone(),
		// A client that is killed in its handshake is no news.
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	stopped := make(chan struct{})
	s.change(func() {
		s.stop = func() {
			_ = server.Close() // Only closing the listener can fail.
			<-stopped
		}
	})
	go func() {
		defer close(stopped)
		if err := server.ServeTLS(listener, "", ""); !errors.Is(err, http.ErrServerClosed) {
			panic(err)
		}
	}()
	return listener.Addr().String(), nil
}

// change makes a change under the lock, and wakes the requests that wait for one.
func (s *Server) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	close(s.changed)
	s.changed = make(chan struct{})
}

// await returns true once step does, which it calls under the lock after every
// change. It returns false if the client leaves first.
func (s *Server) await(r *http.Request, step func() bool) bool {
	for {
		s.mu.Lock()
		isDone, changed := step(), s.changed
		s.mu.Unlock()
		if isDone {
			return true
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return false
		}
	}
}

func respond(w http.ResponseWriter, code int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_, _ = w.Write(encode(body)) // The client may have left.
}

func failure(code int32, reason metav1.StatusReason, message string) *metav1.Status {
	return &metav1.Status{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"},
		Status:   metav1.StatusFailure, Code: code, Reason: reason, Message: message,
	}
}

func encode(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}

func decode(encoded []byte) (object map[string]any) {
	if err := json.Unmarshal(encoded, &object); err != nil {
		panic(err)
	}
	return object
}
