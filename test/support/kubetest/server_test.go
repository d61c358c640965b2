package kubetest

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

func cluster(name string) map[string]any {
	return map[string]any{"apiVersion": Clusters.APIVersion, "kind": Clusters.Name, "metadata": map[string]any{"name": name}}
}

func restClient(t *testing.T, s *Server) *rest.RESTClient {
	t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", s.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	client, err := rest.UnversionedRESTClientFor(dynamic.ConfigFor(config))
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// serve starts a server with some clusters, at the versions from 2 on.
func serve(t *testing.T, names ...string) (*Server, dynamic.ResourceInterface) {
	t.Helper()
	t.Parallel()
	s := Start(t, Clusters)
	for _, name := range names {
		s.Put(cluster(name))
	}
	return s, dynamic.New(restClient(t, s)).Resource(Clusters.resource())
}

func wantPage(t *testing.T, client dynamic.ResourceInterface, options metav1.ListOptions, want ...string) *unstructured.UnstructuredList {
	t.Helper()
	page, err := client.List(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, item := range page.Items {
		got = append(got, item.GetName())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the page (-want +got):\n%s", diff)
	}
	return page
}

func open(t *testing.T, client dynamic.ResourceInterface, options metav1.ListOptions) watch.Interface {
	t.Helper()
	w, err := client.Watch(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Stop)
	return w
}

func wantEvents(t *testing.T, w watch.Interface, want ...string) {
	t.Helper()
	for _, next := range want {
		e, isOpen := <-w.ResultChan()
		got := "end"
		if object, err := meta.Accessor(e.Object); err == nil {
			got = fmt.Sprintf("%s %s@%s", e.Type, object.GetName(), object.GetResourceVersion())
		} else if isOpen {
			got = string(apierrors.ReasonForError(apierrors.FromObject(e.Object)))
		}
		if got != next {
			t.Fatalf("got the event %q, want %q", got, next)
		}
	}
}

func TestPagesAreOneSnapshot(t *testing.T) {
	s, client := serve(t, "c", "a", "b")
	first := wantPage(t, client, metav1.ListOptions{Limit: 2}, "a", "b")
	s.Delete(cluster("c"))
	s.Put(cluster("d"))
	last := wantPage(t, client, metav1.ListOptions{Limit: 2, Continue: first.GetContinue()}, "c")
	if last.GetContinue() != "" {
		t.Errorf("the last page has the token %q", last.GetContinue())
	}
	wantEvents(t, open(t, client, metav1.ListOptions{ResourceVersion: last.GetResourceVersion()}), "DELETED c@5", "ADDED d@6")
	if got := s.Requests(Clusters, List); got != 2 {
		t.Errorf("counted %d lists, want 2", got)
	}
}

func TestVersionZeroIgnoresTheLimit(t *testing.T) {
	_, client := serve(t, "a", "b")
	wantPage(t, client, metav1.ListOptions{Limit: 1, ResourceVersion: "0"}, "a", "b")
}

func TestAWatchWithoutAVersionStartsWithEveryObject(t *testing.T) {
	s, client := serve(t, "a", "b")
	w := open(t, client, metav1.ListOptions{})
	s.Put(cluster("a"))
	wantEvents(t, w, "ADDED a@2", "ADDED b@3", "MODIFIED a@4")
}

func TestInstallAndRemove(t *testing.T) {
	s, client := serve(t, "a")
	discover := func() (list metav1.APIResourceList, err error) {
		body, err := restClient(t, s).Get().AbsPath("apis", Clusters.APIVersion).DoRaw(t.Context())
		if err != nil {
			return list, err
		}
		return list, json.Unmarshal(body, &list)
	}
	if list, err := discover(); err != nil || list.APIResources[0].Name != "clusters" {
		t.Errorf("discovery: got %v, %v", list, err)
	}

	w := open(t, client, metav1.ListOptions{ResourceVersion: "2"})
	s.Remove(Clusters)
	wantEvents(t, w, "DELETED a@3", "end")
	if _, err := discover(); !apierrors.IsNotFound(err) {
		t.Errorf("discovery of a removed kind: got %v", err)
	}
	if _, err := client.List(t.Context(), metav1.ListOptions{}); !apierrors.IsNotFound(err) {
		t.Errorf("a list of a removed kind: got %v", err)
	}

	s.Install(Clusters)
	wantPage(t, client, metav1.ListOptions{})
}

func TestForbid(t *testing.T) {
	s, client := serve(t, "a")
	w := open(t, client, metav1.ListOptions{ResourceVersion: "2"})
	s.Forbid(Clusters)
	wantEvents(t, w, "end")
	if _, err := client.List(t.Context(), metav1.ListOptions{}); !apierrors.IsForbidden(err) {
		t.Errorf("got %v, want it forbidden", err)
	}
	s.Allow(Clusters)
	wantPage(t, client, metav1.ListOptions{}, "a")
}

func TestExpire(t *testing.T) {
	s, client := serve(t, "a", "b")
	first := wantPage(t, client, metav1.ListOptions{Limit: 1}, "a")
	w := open(t, client, metav1.ListOptions{ResourceVersion: "3"})
	s.Stall()
	s.Put(cluster("lost"))
	s.Expire(Clusters)
	s.Resume()

	wantEvents(t, w, "Expired", "end")
	wantEvents(t, open(t, client, metav1.ListOptions{ResourceVersion: "3"}), "Expired", "end")
	if _, err := client.List(t.Context(), metav1.ListOptions{Continue: first.GetContinue()}); !apierrors.IsResourceExpired(err) {
		t.Errorf("the next page: got %v, want it expired", err)
	}
	wantPage(t, client, metav1.ListOptions{}, "a", "b", "lost")
}

func TestStopAndRestart(t *testing.T) {
	s, client := serve(t)
	s.Stop()
	if _, err := client.List(t.Context(), metav1.ListOptions{}); !net.IsConnectionRefused(err) {
		t.Errorf("got %v, want the connection refused", err)
	}
	s.Put(cluster("a"))
	if err := s.Restart(); err != nil {
		t.Fatal(err)
	}
	wantEvents(t, open(t, client, metav1.ListOptions{ResourceVersion: "1"}), "ADDED a@2")
}
