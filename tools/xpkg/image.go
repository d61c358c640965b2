package main

import (
	"archive/tar"
	"bytes"
	"encoding/pem"
	"errors"
	"io"
	"os"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"golang.org/x/crypto/x509roots/fallback/bundle"
)

const versionLabel = "org.opencontainers.image.version"

// writeImage writes the runtime image as a tarball. It runs like the
// Dockerfile's, but has no base. It holds no times, so that equal sources give
// equal digests.
func writeImage(file, binary, arch, version string) error {
	layer, err := runtimeLayer(binary)
	if err != nil {
		return err
	}
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS:           "linux",
		Architecture: arch,
		RootFS:       v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint:   []string{"/function"},
			User:         "65532:65532",
			ExposedPorts: map[string]struct{}{"9443/tcp": {}},
			Labels: map[string]string{
				"org.opencontainers.image.licenses": "Apache-2.0",
				versionLabel:                        version,
			},
		},
	})
	if err != nil {
		return err
	}
	if image, err = mutate.AppendLayers(image, layer); err != nil {
		return err
	}
	return tarball.WriteToFile(file, name.MustParseReference("function-gke:runtime"), image)
}

// caBundle has Mozilla's roots, for gcp.read. It leaves out those that are trusted
// only under conditions, which PEM can't express.
func caBundle() (encoded []byte) {
	for root := range bundle.Roots() {
		if root.Constraint == nil {
			encoded = append(encoded, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return encoded
}

func runtimeLayer(binary string) (v1.Layer, error) {
	program, programErr := os.ReadFile(binary)
	license, licenseErr := os.ReadFile("LICENSE")
	if err := errors.Join(programErr, licenseErr); err != nil {
		return nil, err
	}
	var layer bytes.Buffer
	archive := tar.NewWriter(&layer)
	for _, file := range []struct {
		name string
		mode int64
		data []byte
	}{
		{"function", 0o555, program},
		{"LICENSE", 0o444, license},
		{"etc/", 0o755, nil},
		{"etc/ssl/", 0o755, nil},
		{"etc/ssl/certs/", 0o755, nil},
		{"etc/ssl/certs/ca-certificates.crt", 0o444, caBundle()},
	} {
		if err := archive.WriteHeader(&tar.Header{Name: file.name, Mode: file.mode, Size: int64(len(file.data))}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(file.data); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return tarball.LayerFromOpener(func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(layer.Bytes())), nil
	}, tarball.WithCompressedCaching)
}
