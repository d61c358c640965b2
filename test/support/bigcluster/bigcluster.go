// Package bigcluster builds Clusters as large as running ones, for benchmarks.
package bigcluster

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"net/netip"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"
)

//go:embed cluster.yaml
var source []byte

var template = sync.OnceValue(func() map[string]any {
	var cluster map[string]any
	if err := yaml.Unmarshal(source, &cluster); err != nil {
		panic(err)
	}
	return cluster
})

// New returns a running container.gcp.upbound.io/v1beta2 Cluster of about 23 KB
// as JSON, in the project example-project. It has what the API server adds: a
// UID, a resourceVersion and managedFields. The namespace may be empty.
//
// Clusters with different /28s of 172.16.0.0/12 get different pod ranges, in
// 240.0.0.0/4. New panics if masterRange isn't an IPv4 CIDR.
func New(name, namespace, network, masterRange string) map[string]any {
	master := netip.MustParsePrefix(masterRange).Addr()
	id := sha256.Sum256([]byte(namespace + "/" + name))
	link := network
	if !strings.Contains(network, "/") {
		link = "projects/example-project/global/networks/" + network
	}

	cluster := fill(template(), strings.NewReplacer(
		"$NAME", name,
		"$NETWORK", network,
		"$LINK", link,
		"$MASTER", masterRange,
		"$ENDPOINT", master.Next().Next().String(),
		"$PODS", podRange(master).String(),
		"$UID", fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16]),
		"$CERTIFICATE", base64.StdEncoding.EncodeToString(bytes.Repeat(id[:], 48)),
	)).(map[string]any)

	metadata := cluster["metadata"].(map[string]any)
	if namespace != "" {
		metadata["namespace"] = namespace
	}
	metadata["managedFields"] = managedFields(cluster)
	return cluster
}

// MasterRange returns the nth /28 of 172.16.0.0/12, leaving out Docker's
// 172.17.0.0/16 as the function's default pool does.
func MasterRange(n int) string {
	const perSlash16 = 1 << 12
	if n >= perSlash16 {
		n += perSlash16
	}
	return fmt.Sprintf("172.%d.%d.%d/28", 16+n>>12, n>>4&0xff, n&0xf<<4)
}

// podRange maps the nth /28 of a /12 to the nth /20 of 240.0.0.0/4.
func podRange(master netip.Addr) netip.Prefix {
	b := master.As4()
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{0xf0 | b[1], b[2], b[3] & 0xf0, 0}), 20)
}

// fill returns a deep copy of value with its placeholders replaced.
func fill(value any, placeholders *strings.Replacer) any {
	switch value := value.(type) {
	case map[string]any:
		filled := make(map[string]any, len(value))
		for key, v := range value {
			filled[key] = fill(v, placeholders)
		}
		return filled
	case []any:
		filled := make([]any, len(value))
		for i, v := range value {
			filled[i] = fill(v, placeholders)
		}
		return filled
	case string:
		if strings.Contains(value, "$") {
			return placeholders.Replace(value)
		}
	}
	return value
}

// managedFields returns the entries for Crossplane's apply, and for the
// provider's updates of the resource and of its status.
func managedFields(cluster map[string]any) []any {
	metadata := cluster["metadata"].(map[string]any)
	entry := func(manager, operation string, owned map[string]any) map[string]any {
		return map[string]any{
			"apiVersion": cluster["apiVersion"],
			"fieldsType": "FieldsV1",
			"fieldsV1":   fieldSet(owned, operation == "Update"),
			"manager":    manager,
			"operation":  operation,
			"time":       "2025-03-04T09:11:40Z",
		}
	}
	applied := entry("apiextensions.crossplane.io/composed", "Apply", map[string]any{
		"metadata": map[string]any{"labels": metadata["labels"]},
		"spec":     cluster["spec"],
	})
	updated := entry("provider", "Update", map[string]any{
		"metadata": map[string]any{"annotations": metadata["annotations"], "finalizers": metadata["finalizers"]},
	})
	status := entry("provider", "Update", map[string]any{"status": cluster["status"]})
	status["subresource"] = "status"
	return []any{applied, updated, status}
}

// fieldSet lists an object's fields in the FieldsV1 format, with every list
// atomic. An update also owns the objects that it adds, which "." records.
func fieldSet(object map[string]any, update bool) map[string]any {
	set := make(map[string]any, len(object))
	for key, value := range object {
		child, isObject := value.(map[string]any)
		fields := fieldSet(child, update)
		if isObject && update {
			fields["."] = map[string]any{}
		}
		set["f:"+key] = fields
	}
	return set
}
