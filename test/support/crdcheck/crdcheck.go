//go:build providercrds || release

// Package crdcheck checks objects and field paths against CRDs, with the API
// server's own schema code. It runs neither defaults nor CEL rules.
package crdcheck

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
	"sigs.k8s.io/yaml"
)

// A Schema is one served version in one CRD file.
type Schema struct {
	// File is relative to the folder.
	File string
	// Name is the CRD's.
	Name       string
	Namespaced bool
	Root       *structural.Structural
}

// A Set has a kind's schema once for each release of its provider in the folder.
type Set map[schema.GroupVersionKind][]Schema

// Providers loads the folder that PROVIDER_CRDS names, and fails the test if there is none.
func Providers(t testing.TB) Set {
	t.Helper()
	dir := os.Getenv("PROVIDER_CRDS")
	if !filepath.IsAbs(dir) {
		t.Fatalf("PROVIDER_CRDS is %q: set it to the absolute path of a folder with the GCP providers' CRDs", dir)
	}
	set, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// Load reads the .yaml files in and below a folder. Each holds one CRD.
func Load(dir string) (Set, error) {
	set, files := Set{}, os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".yaml" {
			return err
		}
		data, err := fs.ReadFile(files, file)
		if err != nil {
			return err
		}
		if err := set.add(file, data); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		return nil
	})
	if err == nil && len(set) == 0 {
		err = errors.New("it has none")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load CRDs from %s: %w", dir, err)
	}
	return set, nil
}

func (s Set) add(file string, data []byte) error {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(data, &crd); err != nil {
		return err
	}
	for _, version := range crd.Spec.Versions {
		if !version.Served {
			continue
		}
		if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
			return fmt.Errorf("version %s has no schema", version.Name)
		}
		var props apiextensions.JSONSchemaProps
		if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &props, nil); err != nil {
			return err
		}
		root, err := structural.NewStructural(&props)
		if err != nil {
			return err
		}
		kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
		s[kind] = append(s[kind], Schema{File: file, Name: crd.Name, Namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped, Root: root})
	}
	return nil
}

// Older reports whether the schema is from an earlier release of its provider,
// which may lack newer fields. Those are kept in the subfolder older.
func (s Schema) Older() bool {
	return filepath.Dir(s.File) == "older"
}

// Problems lists an object's wrong types and values, and its missing and unknown fields.
func (s Schema) Problems(object *unstructured.Unstructured) []string {
	var problems []string
	if s.Namespaced != (object.GetNamespace() != "") {
		problems = append(problems, fmt.Sprintf("namespace %q doesn't fit the kind's scope", object.GetNamespace()))
	}
	for _, err := range validate.NewSchemaValidator(s.Root.ToKubeOpenAPI(), nil, "", strfmt.Default).Validate(object.Object).Errors {
		problems = append(problems, err.Error())
	}
	tracked := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	for _, path := range pruning.PruneWithOptions(object.DeepCopy().Object, s.Root, true, tracked) {
		problems = append(problems, path+" is unknown")
	}
	return problems
}
