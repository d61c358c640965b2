// The binary in the package runs only on Linux.

//go:build release && linux

// Package xpkg_test follows the package from make xpkg to a served request,
// and checks the binaries of make dist.
package xpkg_test

import (
	"crypto/x509"
	"debug/elf"
	"encoding/pem"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/checkout"
	"function-gke/test/support/manifest"
)

const version = "v1.2.3-test"

func TestPackage(t *testing.T) {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	repository := server.Listener.Addr().String() + "/platform/function-gke"

	dist := t.TempDir()
	must(xpkg(t, "build", "--version", version, "--dir", dist))(t)
	must(xpkg(t, "push", "--version", version, "--dir", dist, repository))(t)
	images := pull(t, must(name.NewTag(repository+":"+version))(t))

	machines := map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}
	if len(images) != len(machines) {
		t.Errorf("the package has %d images, want %d", len(images), len(machines))
	}
	for arch, machine := range machines {
		t.Run(arch, func(t *testing.T) {
			image, ok := images["linux/"+arch]
			if !ok {
				t.Fatal("the package has no image for this architecture")
			}
			checkMetadata(t, image)
			checkExamples(t, image)
			checkRoots(t, image)
			binary := entrypoint(t, image)
			checkStatic(t, binary, machine)
			if arch == runtime.GOARCH {
				checkServes(t, binary)
			}
		})
	}

	t.Run("BadPush", func(t *testing.T) {
		cases := map[string]struct {
			reason string
			args   []string
			want   string
		}{
			"NoRepository": {"make push without REPO says what to set.", []string{""}, "set REPO"},
			"Tagged":       {"The tag is the version.", []string{repository + ":v1"}, "without a tag"},
			"BadVersion":   {"A version must be a valid tag.", []string{"--version=v1+a", repository}, `cannot use version "v1+a"`},
			"Stale":        {"A tag never differs from what its binary reports.", []string{"--version=v2.0.0", repository}, "it was built as"},
			"NotBuilt":     {"A missing file names the remedy.", []string{"--dir", t.TempDir(), repository}, "make xpkg"},
		}
		for name, tc := range cases {
			t.Run(name, func(t *testing.T) {
				_, err := xpkg(t, append([]string{"push", "--version", version, "--dir", dist}, tc.args...)...)
				if err == nil || !strings.Contains(err.Error(), tc.want) {
					t.Errorf("%s\ngot error %v, want one with %q", tc.reason, err, tc.want)
				}
			})
		}
	})
}

// xpkg runs what make xpkg and make push run, with the pinned CLI and no registry logins.
func xpkg(t *testing.T, args ...string) (string, error) {
	t.Helper()
	env := []string{"CROSSPLANE=", "DOCKER_CONFIG=" + t.TempDir()}
	return checkout.Run(t, env, "go", append([]string{"run", "./tools/xpkg"}, args...)...)
}

func checkMetadata(t *testing.T, image v1.Image) {
	t.Helper()
	objects := manifest.Parse(t, annotatedFile(t, image, "base", "package.yaml"))
	want := []string{
		"meta.pkg.crossplane.io/v1 Function function-gke",
		"apiextensions.k8s.io/v1 CustomResourceDefinition inputs.gke.fn.crossplane.io",
	}
	var got []string
	for _, o := range objects {
		got = append(got, o.GetAPIVersion()+" "+o.GetKind()+" "+o.GetName())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("package.yaml (-want +got):\n%s", diff)
	}

	if diff := cmp.Diff([]any{"composition"}, manifest.Field(objects[0], "spec.capabilities")); diff != "" {
		t.Errorf("capabilities (-want +got):\n%s", diff)
	}
	generated := manifest.Read(t, filepath.Join(checkout.Root(t), "package/input/gke.fn.crossplane.io_inputs.yaml"))
	if diff := cmp.Diff(generated[0].Object["spec"], objects[1].Object["spec"]); diff != "" {
		t.Errorf("the input's CRD (-generated +packaged):\n%s", diff)
	}
}

func checkExamples(t *testing.T, image v1.Image) {
	t.Helper()
	examples := manifest.Parse(t, annotatedFile(t, image, "upbound", ".up/examples.yaml"))
	for _, file := range []string{"xr.yaml", "composition.yaml", "shared-vpc/composition.yaml"} {
		want := manifest.Read(t, filepath.Join(checkout.Root(t), "example", file))[0]
		if !slices.ContainsFunc(examples, func(got *unstructured.Unstructured) bool { return cmp.Equal(want, got) }) {
			t.Errorf("the package lacks example/%s", file)
		}
	}
	for _, example := range examples {
		if manifest.Field(example, "spec.forProvider") != nil {
			t.Errorf("the package's examples include the stand-in %s %s", example.GetKind(), example.GetName())
		}
	}
}

// checkRoots looks for Google's root where Go looks first on Linux.
func checkRoots(t *testing.T, image v1.Image) {
	t.Helper()
	header, rest := flattenedFile(t, image, "etc/ssl/certs/ca-certificates.crt")
	var names []string
	for block, rest := pem.Decode(rest); block != nil; block, rest = pem.Decode(rest) {
		names = append(names, must(x509.ParseCertificate(block.Bytes))(t).Subject.CommonName)
	}
	if !slices.Contains(names, "GTS Root R1") || header.Mode&0o004 == 0 {
		t.Errorf("the CA bundle has the mode %o, and the roots %q", header.Mode, names)
	}
}

// entrypoint unpacks the program that a kubelet would start.
func entrypoint(t *testing.T, image v1.Image) string {
	t.Helper()
	config := must(image.ConfigFile())(t).Config
	if config.User != "65532:65532" {
		t.Errorf("the image runs as %q, want the numeric non-root user", config.User)
	}
	if len(config.Entrypoint) != 1 {
		t.Fatalf("the entrypoint is %q, want one program", config.Entrypoint)
	}

	header, data := flattenedFile(t, image, strings.TrimPrefix(config.Entrypoint[0], "/"))
	// Crossplane runs functions as user 2000, whoever owns the file.
	if header.Mode&0o005 != 0o005 {
		t.Errorf("the entrypoint's mode is %o, want any user to be able to run it", header.Mode)
	}
	binary := filepath.Join(t.TempDir(), "function")
	if err := os.WriteFile(binary, data, 0o700); err != nil {
		t.Fatal(err)
	}
	return binary
}

func checkStatic(t *testing.T, binary string, machine elf.Machine) {
	t.Helper()
	program := must(elf.Open(binary))(t)
	defer program.Close()
	if program.Machine != machine {
		t.Errorf("the binary is for %v, want %v", program.Machine, machine)
	}
	if program.Section(".interp") != nil {
		t.Error("the binary needs a dynamic linker, which the image lacks")
	}
}

// must ends the test on an error: must(f())(t).
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
