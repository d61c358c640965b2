package main

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

//go:embed request.yaml
var firstRequest []byte

// newRequest gives the composite and its cluster one name.
func newRequest(input map[string]any, name string) (*fnv1.RunFunctionRequest, error) {
	text, err := yaml.YAMLToJSON(firstRequest)
	if err != nil {
		return nil, err
	}
	req := &fnv1.RunFunctionRequest{}
	if err := protojson.Unmarshal(text, req); err != nil {
		return nil, err
	}
	metadata := func(r *fnv1.Resource) map[string]*structpb.Value {
		return r.GetResource().GetFields()["metadata"].GetStructValue().GetFields()
	}
	composite, desired := metadata(req.GetObserved().GetComposite()), metadata(req.GetDesired().GetResources()["cluster"])
	composite["name"], composite["uid"] = structpb.NewStringValue(name), structpb.NewStringValue("uid-"+name)
	desired["name"] = composite["name"]
	req.Input, err = structpb.NewStruct(input)
	return req, err
}

// A cluster is the one resource that the composite has.
type cluster struct{ unstructured.Unstructured }

func desiredCluster(rsp *fnv1.RunFunctionResponse) *cluster {
	return &cluster{unstructured.Unstructured{Object: rsp.GetDesired().GetResources()["cluster"].GetResource().AsMap()}}
}

func (c *cluster) isPaused() bool { return c.GetAnnotations()["crossplane.io/paused"] == "true" }

func (c *cluster) masterRange() string {
	master, _, _ := unstructured.NestedString(c.Object, "spec", "forProvider", "privateClusterConfig", "masterIpv4CidrBlock")
	return master
}

// allocate plays Crossplane for a new composite until its cluster is unpaused,
// which is when a provider would create it. It returns the master range.
func (p *process) allocate(input map[string]any, f fleet) (string, error) {
	var written []*fnv1.Resource
	fetch := func(name string) *fnv1.Resources {
		if name != "" {
			return &fnv1.Resources{Items: written}
		}
		return f.with(written...)
	}
	for range 3 {
		req, err := newRequest(input, "new")
		if err != nil {
			return "", err
		}
		if written != nil {
			req.Observed.Resources = map[string]*fnv1.Resource{"cluster": written[0]}
		}
		rsp, err := p.runStep(req, fetch)
		if err != nil {
			return "", err
		}

		cluster := desiredCluster(rsp)
		if !cluster.isPaused() {
			return cluster.masterRange(), nil
		}
		cluster.SetResourceVersion("50000")
		stored, err := structpb.NewStruct(cluster.Object)
		if err != nil {
			return "", err
		}
		written = []*fnv1.Resource{{Resource: stored}}
	}
	return "", errors.New("cannot get the cluster unpaused")
}

// runStep calls the function until its requirements stop changing. fetch returns the cluster of a name, or all for none.
//
// function-go-templating asks for the fleet in both the current and the
// deprecated field, and Crossplane 2 sends it twice. Here it gets it once.
func (p *process) runStep(req *fnv1.RunFunctionRequest, fetch func(name string) *fnv1.Resources) (*fnv1.RunFunctionResponse, error) {
	var last *fnv1.Requirements
	for range 6 {
		rsp, err := p.call(req)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(rsp.GetResults(), isFatal); i >= 0 {
			return nil, errors.New(rsp.GetResults()[i].GetMessage())
		}
		if proto.Equal(rsp.GetRequirements(), last) {
			return rsp, nil
		}
		last = rsp.GetRequirements()
		req.Context = rsp.GetContext()
		req.RequiredResources = map[string]*fnv1.Resources{}
		for key, selector := range last.GetResources() {
			if selector.GetKind() != "Cluster" {
				return nil, fmt.Errorf("cannot fetch %v", selector)
			}
			req.RequiredResources[key] = fetch(selector.GetMatchName())
		}
	}
	return nil, errors.New("cannot get stable requirements")
}

func isFatal(r *fnv1.Result) bool { return r.GetSeverity() == fnv1.Severity_SEVERITY_FATAL }
