package gcptest

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const tokenPath = "/token"

func (s *Server) generateKey() error {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	s.key, s.keyPEM = key, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
	return nil
}

// Key returns a service account's key file, which only this server accepts.
func (s *Server) Key(project string) []byte {
	key, _ := json.Marshal(map[string]string{ // Strings always encode.
		"type":           "service_account",
		"project_id":     project,
		"private_key_id": "generated",
		"private_key":    s.keyPEM,
		"client_email":   "reader@" + project + ".iam.gserviceaccount.com",
		"client_id":      "1",
		"token_uri":      s.URL + tokenPath,
	})
	return key
}

// Env returns variables, as NAME=value, that lead every search for default
// credentials to this server. They also make it the proxy, so that a call to
// any host beyond loopback fails the test and goes no further.
func (s *Server) Env(t testing.TB) []string {
	t.Helper()
	env, err := s.EnvIn(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return env
}

// EnvIn is Env, with the key's file in a folder of the caller's.
func (s *Server) EnvIn(dir string) ([]string, error) {
	file := filepath.Join(dir, "key-"+rand.Text()+".json")
	if err := os.WriteFile(file, s.Key(DefaultProject), 0o600); err != nil {
		return nil, fmt.Errorf("cannot write a key: %w", err)
	}
	return []string{
		"GOOGLE_APPLICATION_CREDENTIALS=" + file,
		"GOOGLE_CLOUD_QUOTA_PROJECT=",
		"GCE_METADATA_HOST=" + strings.TrimPrefix(s.URL, "http://"),
		"HTTP_PROXY=" + s.URL, "HTTPS_PROXY=" + s.URL, "NO_PROXY=localhost",
	}, nil
}

// Setenv gives Env to the test's own process, but for the proxy, which Go reads only once.
func (s *Server) Setenv(t testing.TB) {
	t.Helper()
	for _, variable := range s.Env(t) {
		if name, value, _ := strings.Cut(variable, "="); !strings.HasSuffix(name, "_PROXY") {
			t.Setenv(name, value)
		}
	}
}

// Secrets returns what no log or message may hold: the lines of the private key,
// and every assertion and token so far.
func (s *Server) Secrets() []string {
	// The last line may be short enough to turn up by chance.
	lines := slices.DeleteFunc(strings.Split(s.keyPEM, "\n"), func(line string) bool { return len(line) < 16 || strings.HasPrefix(line, "-----") })
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Concat(lines, s.assertions, s.tokens)
}

func (s *Server) authorized(r *http.Request) bool {
	token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	s.mu.Lock()
	defer s.mu.Unlock()
	return ok && slices.Contains(s.tokens, token)
}

func (s *Server) exchangeAssertion(w http.ResponseWriter, r *http.Request) {
	assertion := r.FormValue("assertion")
	if assertion != "" {
		s.mu.Lock()
		s.assertions = append(s.assertions, assertion)
		s.mu.Unlock()
	}
	s.issueToken(w, r, r.FormValue("grant_type") == "urn:ietf:params:oauth:grant-type:jwt-bearer" && s.verify(assertion))
}

// verify reports whether a JWT is signed with the key, meant for this server, and current.
func (s *Server) verify(jwt string) bool {
	parts := strings.Split(jwt, ".")
	if len(parts) != 3 {
		return false
	}
	// A part that isn't base64 fails the checks below.
	payload, _ := base64.RawURLEncoding.DecodeString(parts[1])
	signature, _ := base64.RawURLEncoding.DecodeString(parts[2])
	digest := sha256.Sum256([]byte(parts[0] + "." + parts[1]))
	var claims struct {
		Aud, Scope string
		Exp        int64
	}
	return rsa.VerifyPKCS1v15(&s.key.PublicKey, crypto.SHA256, digest[:], signature) == nil &&
		json.Unmarshal(payload, &claims) == nil &&
		claims.Aud == s.URL+tokenPath && claims.Scope != "" && claims.Exp > time.Now().Unix()
}

func (s *Server) issueToken(w http.ResponseWriter, r *http.Request, entitled bool) {
	fault := s.arrive(Token, r)
	switch {
	case fault == Hang:
		s.hang(r)
	case fault == Unavailable:
		writeJSON(w, http.StatusServiceUnavailable, map[string]any{"error": "temporarily_unavailable", "error_description": "Cannot check " + r.FormValue("assertion")})
	case fault != none || !entitled:
		writeJSON(w, http.StatusBadRequest, map[string]any{"error": "invalid_grant", "error_description": "Invalid JWT Signature: " + r.FormValue("assertion")})
	default:
		token := "ya29." + rand.Text()
		s.mu.Lock()
		s.tokens = append(s.tokens, token)
		s.mu.Unlock()
		writeJSON(w, http.StatusOK, map[string]any{"access_token": token, "token_type": "Bearer", "expires_in": 3599})
	}
}

func (s *Server) metadata(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Metadata-Flavor", "Google")
	switch entry := r.PathValue("entry"); {
	case r.Header.Get("Metadata-Flavor") != "Google":
		http.Error(w, "Missing Metadata-Flavor:Google header.", http.StatusForbidden)
	case entry == "instance/service-accounts/default/token":
		s.issueToken(w, r, true)
	case entry == "project/project-id":
		_, _ = io.WriteString(w, DefaultProject)
	default:
		http.NotFound(w, r)
	}
}
