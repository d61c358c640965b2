package compat

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

func TestInputSchema(t *testing.T) {
	var crd apiextensionsv1.CustomResourceDefinition
	check(t, yaml.Unmarshal(read(t, filepath.Join(source(t), "package/input/gke.fn.crossplane.io_inputs.yaml")), &crd))
	var facts []string
	for _, version := range crd.Spec.Versions {
		facts = append(facts, fmt.Sprintf("%s is a version of %s.%s", version.Name, crd.Spec.Names.Kind, crd.Spec.Group))
		facts = append(facts, schemaFacts(version.Name, version.Schema.OpenAPIV3Schema)...)
	}
	keepsFacts(t, "schema.txt", facts)
}

// schemaFacts also says what a schema leaves free, as a new required field or a
// first enum would refuse an input that was valid.
func schemaFacts(path string, schema *apiextensionsv1.JSONSchemaProps) []string {
	kind := path + " is " + schema.Type
	switch {
	case schema.Type == "object":
		kind += fmt.Sprintf(", requiring %v", slices.Sorted(slices.Values(schema.Required)))
	case len(schema.Enum) > 0:
		kind += ", an enum"
	}
	facts := []string{kind}
	for _, value := range schema.Enum {
		facts = append(facts, fmt.Sprintf("%s may be %s", path, value.Raw))
	}
	if schema.Default != nil {
		facts = append(facts, fmt.Sprintf("%s defaults to %s", path, schema.Default.Raw))
	}
	for name, field := range schema.Properties {
		facts = append(facts, schemaFacts(path+"."+name, &field)...)
	}
	if schema.Items != nil {
		facts = append(facts, schemaFacts(path+"[]", schema.Items.Schema)...)
	}
	if more := schema.AdditionalProperties; more != nil && more.Schema != nil {
		facts = append(facts, schemaFacts(path+".*", more.Schema)...)
	}
	return facts
}
