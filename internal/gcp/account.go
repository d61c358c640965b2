package gcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os"
	"strings"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"
	"google.golang.org/api/compute/v1"
)

// An Endpoint replaces the scheme and host of every call to an API. The zero one is Google's.
type Endpoint struct{ scheme, host string }

// UnmarshalText takes a URL with nothing after its host. Its errors don't repeat the
// text, which may hold a password.
func (e *Endpoint) UnmarshalText(text []byte) error {
	parsed, err := url.Parse(strings.TrimSuffix(string(text), "/"))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || *parsed != (url.URL{Scheme: parsed.Scheme, Host: parsed.Host}) {
		return errors.New("must be a scheme and a host and nothing else, such as https://gcp.example.com")
	}
	*e = Endpoint{parsed.Scheme, parsed.Host}
	return nil
}

// RoundTrip sends a request to the endpoint.
func (e Endpoint) RoundTrip(req *http.Request) (*http.Response, error) {
	if e.host != "" {
		req = req.Clone(req.Context())
		req.URL.Scheme, req.URL.Host, req.Host = e.scheme, e.host, ""
	}
	return http.DefaultTransport.RoundTrip(req)
}

// A Credential is a step's, with a service account's Key. The zero one stands for
// Application Default Credentials.
type Credential struct {
	IsGiven bool
	Key     []byte
}

// An Account reads GCP as one identity.
type Account struct {
	Credential Credential
	Endpoint   Endpoint
}

// Project returns the project that the credential belongs to.
func (a Account) Project() (string, error) {
	found, err := a.open()
	if err == nil && found.ProjectID == "" {
		err = errors.New("the network names no project, and nor does the credential; set gcp.project")
	}
	return found.ProjectID, err
}

// open passes on no library's error, as those quote the key or the server's answer.
func (a Account) open() (google.Credentials, error) {
	// The library asks for a token without a context.
	ctx := context.WithValue(context.Background(), oauth2.HTTPClient, &http.Client{Timeout: timeout / 2, CheckRedirect: noRedirects})
	if !a.Credential.IsGiven {
		found, err := google.FindDefaultCredentials(ctx, compute.CloudPlatformScope)
		if err != nil {
			return google.Credentials{}, errors.New("there are no usable Application Default Credentials; give the step a credential named gcp, " +
				"set up Workload Identity, or check that GOOGLE_APPLICATION_CREDENTIALS names a whole key in JSON")
		}
		return google.Credentials{ProjectID: found.ProjectID, TokenSource: found.TokenSource, JSON: found.JSON}, nil
	}

	if len(a.Credential.Key) == 0 {
		return google.Credentials{}, errors.New("the step's credential gcp has nothing under the key credentials; put a service account's key there, in JSON")
	}
	// Other types of credential can name a program to run, or a file to send.
	config, err := google.JWTConfigFromJSON(a.Credential.Key, compute.CloudPlatformScope)
	var key struct {
		Project string `json:"project_id"`
	}
	if err != nil || json.Unmarshal(a.Credential.Key, &key) != nil {
		return google.Credentials{}, errors.New("the step's credential gcp isn't a service account's key in JSON; put the key's file under credentials, as GCP gave it")
	}
	return google.Credentials{ProjectID: key.Project, TokenSource: config.TokenSource(ctx)}, nil
}

// client returns a client that has a token, and the project that GCP takes its calls to come from, if that is known.
func (a Account) client() (_ *http.Client, caller string, _ error) {
	found, err := a.open()
	if err != nil {
		return nil, "", err
	}
	token, err := found.TokenSource.Token()
	if err != nil {
		return nil, "", explainToken(err)
	}
	base := billed{Endpoint: a.Endpoint, project: quotaProject(found.JSON)}
	transport := &oauth2.Transport{Source: oauth2.StaticTokenSource(token), Base: base}
	return &http.Client{Transport: transport, CheckRedirect: noRedirects}, cmp.Or(base.project, found.ProjectID), nil
}

// quotaProject goes by the environment first and for any credential, as Google's client does.
func quotaProject(credential []byte) string {
	var file struct {
		QuotaProject string `json:"quota_project_id"`
	}
	_ = json.Unmarshal(credential, &file) // Only default credentials from a file have any.
	return cmp.Or(os.Getenv("GOOGLE_CLOUD_QUOTA_PROJECT"), file.QuotaProject)
}

// billed names the quota project, if there is one. Google's client does that only if it makes the HTTP client itself.
type billed struct {
	Endpoint
	project string
}

func (b billed) RoundTrip(req *http.Request) (*http.Response, error) {
	if b.project != "" {
		req = req.Clone(req.Context())
		req.Header.Set("X-Goog-User-Project", b.project)
	}
	return b.Endpoint.RoundTrip(req)
}

// noRedirects keeps a token from being sent on to another host.
func noRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
