//go:build release && linux

package xpkg_test

import (
	"archive/tar"
	"io"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

// pull returns the images behind a tag, by platform.
func pull(t *testing.T, tag name.Tag) map[string]v1.Image {
	t.Helper()
	index := must(remote.Index(tag, remote.WithContext(t.Context())))(t)
	images := map[string]v1.Image{}
	for _, entry := range must(index.IndexManifest())(t).Manifests {
		images[entry.Platform.String()] = must(index.Image(entry.Digest))(t)
	}
	return images
}

// annotatedFile reads a file as Crossplane does: from the one layer with the annotation.
func annotatedFile(t *testing.T, image v1.Image, annotation, path string) []byte {
	t.Helper()
	for _, entry := range must(image.Manifest())(t).Layers {
		if entry.Annotations["io.crossplane.xpkg"] == annotation {
			layer := must(image.LayerByDigest(entry.Digest))(t)
			_, data := archivedFile(t, must(layer.Uncompressed())(t), path)
			return data
		}
	}
	t.Fatalf("no layer is annotated %q", annotation)
	return nil
}

// flattenedFile reads a file as a container sees it.
func flattenedFile(t *testing.T, image v1.Image, path string) (*tar.Header, []byte) {
	t.Helper()
	return archivedFile(t, mutate.Extract(image), path)
}

func archivedFile(t *testing.T, stream io.ReadCloser, path string) (*tar.Header, []byte) {
	t.Helper()
	defer stream.Close()
	archive := tar.NewReader(stream)
	for {
		header, err := archive.Next()
		if err != nil {
			t.Fatalf("cannot find %s in the image: %v", path, err)
		}
		if header.Name == path {
			return header, must(io.ReadAll(archive))(t)
		}
	}
}
