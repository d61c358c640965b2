//go:build release

package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/net/html"

	"function-gke/test/support/checkout"
)

// The browser reaches every host through the test's proxy, so this one needn't exist.
const pageHost = "map.test"

// markup runs a script and loads an image, wherever in a page it is taken for markup.
const markup = `"'></title></text></svg></td><script>document.title='ran'</script><img src=/loaded>`

// A visit is what came of opening a page.
type visit struct {
	document *html.Node
	// requests has what the page loaded.
	requests []string
}

func open(t *testing.T, page string) visit {
	t.Helper()
	chromium, err := checkout.Run(t, nil, "tools/chromium")
	if err != nil {
		t.Fatal(err)
	}
	var v visit
	var mu sync.Mutex
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case r.Host == pageHost && r.URL.Path == "/":
			w.Header().Set("Content-Type", "text/html")
			_, _ = io.WriteString(w, page)
			return
		// The rest are the browser's own calls home.
		case r.Host == pageHost || r.Referer() != "":
			v.requests = append(v.requests, r.URL.String())
		}
		http.NotFound(w, r)
	}))

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--user-data-dir=" + t.TempDir(), "--proxy-server=" + proxy.URL, "--dump-dom", "http://" + pageHost + "/",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // It won't start as root otherwise.
	}
	var stderr strings.Builder
	browser := exec.CommandContext(ctx, strings.TrimSpace(chromium), args...)
	browser.Stderr = &stderr
	dom, err := browser.Output()
	if proxy.Close(); err != nil {
		t.Fatalf("cannot run Chromium: %v\n%s", err, &stderr)
	}
	if v.document, err = html.Parse(strings.NewReader(string(dom))); err != nil {
		t.Fatal(err)
	}
	return v
}

// texts returns the text of each element with a name, whose parent has the other.
func (v visit) texts(parent, name string) (texts []string) {
	for node := range v.document.Descendants() {
		if node.Type == html.TextNode && node.Parent.Data == name && node.Parent.Parent.Data == parent {
			texts = append(texts, node.Data)
		}
	}
	return texts
}

// active lists the elements that could run or load something.
func (v visit) active() (found []string) {
	for node := range v.document.Descendants() {
		isActive := slices.ContainsFunc(node.Attr, func(a html.Attribute) bool {
			return a.Key == "src" || strings.HasPrefix(a.Key, "on") || a.Key == "href" && a.Val != "data:," && !strings.HasPrefix(a.Val, "#")
		})
		if node.Type == html.ElementNode && (isActive || node.Data == "script") {
			found = append(found, node.Data)
		}
	}
	return found
}

func fleetWithMarkup(t *testing.T) string {
	t.Helper()
	type object = map[string]any
	cluster := func(name, network, master, pods string) object {
		return object{
			"apiVersion": "container.gcp.upbound.io/v1beta2", "kind": "Cluster",
			"metadata": object{"name": name + markup, "labels": object{"crossplane.io/claim-namespace": "team", "crossplane.io/claim-name": name + markup}},
			"spec": object{"providerConfigRef": object{"name": markup}, "forProvider": object{
				"network": network, "location": "us-east1", "privateClusterConfig": object{"masterIpv4CidrBlock": master},
				"ipAllocationPolicy": object{"clusterIpv4CidrBlock": pods},
			}},
		}
	}
	fleet, err := json.Marshal([]object{
		cluster("a", "prod", "172.16.0.0/28", "10.0.0.0/9"), cluster("b", "prod", "172.16.0.0/28", markup), cluster("c", markup, "172.16.0.16/28", "10.128.0.0/14"),
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(fleet)
}

func TestTheMapInABrowser(t *testing.T) {
	page := run(t, fleetWithMarkup(t), "audit", "--output", "html", "-")
	// The policy would hide a fault in the escaping.
	unguarded := regexp.MustCompile(`<meta http-equiv="Content-Security-Policy".*>`).ReplaceAllString(page, "")
	if unguarded == page {
		t.Error("the page has no Content-Security-Policy")
	}

	for name, text := range map[string]string{"AsItIs": page, "WithoutItsPolicy": unguarded} {
		t.Run(name, func(t *testing.T) {
			v := open(t, text)
			if title, active := v.texts("head", "title"), v.active(); !slices.Equal(title, []string{"Address map"}) || len(active) > 0 || len(v.requests) > 0 {
				t.Errorf("the title is %q, the page has %q, and it loaded %q", title, active, v.requests)
			}
			tips, cells := v.texts("rect", "title"), v.texts("tr", "td")
			for _, held := range [][2]string{{"172.16.0.0/28", "a"}, {"172.16.0.0/28", "b"}, {"10.0.0.0/9", "a"}, {"172.16.0.16/28", "c"}, {"10.128.0.0/14", "c"}} {
				owner := fmt.Sprintf("%q", "team/"+held[1]+markup)
				if !slices.ContainsFunc(tips, func(tip string) bool {
					return strings.Contains(tip, held[0]) && strings.HasSuffix(tip, "Owner: "+owner)
				}) {
					t.Errorf("the map lacks %s of %s: %q", held[0], owner, tips)
				}
				if !slices.Contains(cells, held[0]) || !slices.Contains(cells, owner) {
					t.Errorf("the list lacks %s of %s: %q", held[0], owner, cells)
				}
			}
			if marks := v.texts("path", "title"); !slices.ContainsFunc(marks, func(tip string) bool { return strings.HasPrefix(tip, "Overlap: master 172.16.0.0/28") }) {
				t.Errorf("the overlap isn't marked: %q", marks)
			}
		})
	}

	t.Run("AFaultWouldShow", func(t *testing.T) {
		v := open(t, strings.Replace(unguarded, "<h1>", "<h1>"+markup, 1))
		if title := v.texts("head", "title"); !slices.Equal(title, []string{"ran"}) || len(v.active()) != 2 || len(v.requests) != 1 {
			t.Errorf("the title is %q, the page has %q, and it loaded %q", title, v.active(), v.requests)
		}
	})
}
