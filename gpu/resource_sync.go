package gpu

import (
	"fmt"
	"image"
	"image/draw"

	"example.com/throng/arche"
	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/message"
)

// A resourceSync keeps a renderer's textures and shaders in step with a pipeline.
type resourceSync struct {
	scope    *arche.Scope
	renderer Renderer
	pipeline *Pipeline
	assets   *Assets

	frame   int
	reloads int                         // the count in assets, when shaders' files were last looked at
	targets [1 + maxTargets]image.Point // as the renderer has them, by TextureID
	images  map[Texture]*copiedImage
	lastID  TextureID // of those
}

// A copiedImage is an image of the atlas that has a texture to itself, so that a shader can sample it.
type copiedImage struct {
	id     TextureID
	region atlas.Region
	stale  bool
	frame  int // in which it was last used
}

// begin starts a frame, with targets of the right sizes.
func (s *resourceSync) begin() error {
	s.frame++
	if s.reloads != s.assets.reloads {
		s.reloads = s.assets.reloads
		s.pipeline.checkShaderFiles()
	}
	for name, m := range s.images {
		if s.frame-m.frame > buffer.Patience {
			s.renderer.FreeTexture(m.id)
			delete(s.images, name)
		}
	}
	if err := s.size(WindowTexture, s.pipeline.pixels); err != nil {
		return err
	}
	for i := range maxTargets {
		var t renderTarget
		if i < len(s.pipeline.targets) {
			t = s.pipeline.targets[i]
		}
		if err := s.size(TextureID(i+1), t.pixels); err != nil {
			return message.Errorf("the target %q: %w", t.name, err)
		}
	}
	return nil
}

func (s *resourceSync) freeTextures() {
	for id := range s.targets {
		_ = s.size(TextureID(id), image.Point{}) // freeing can't fail
	}
	for _, m := range s.images {
		s.renderer.FreeTexture(m.id)
	}
	clear(s.images)
}

// size frees a target if the size is zero.
func (s *resourceSync) size(id TextureID, size image.Point) error {
	if size == s.targets[id] {
		return nil
	}
	if size == (image.Point{}) {
		s.renderer.FreeTexture(id)
	} else if err := s.renderer.SetTarget(id, size); err != nil {
		return err
	}
	s.targets[id] = size
	return nil
}

// material returns the named material, ready to draw with, or nil if there is none that works.
func (s *resourceSync) material(name string) *material {
	if name == "" {
		return nil
	}
	m := s.pipeline.material(name)
	if m.stale {
		if err := m.compile(s.assets.Atlas.Files(), s.renderer); err != nil {
			outcome := "is left out"
			if m.compiled {
				outcome = "keeps its last shader"
			}
			s.scope.Warn(message.Errorf("gpu: the material %q %s: %w", name, outcome, err))
		}
	}
	if !m.compiled {
		return nil
	}
	if m.frame != s.frame {
		m.frame = s.frame
		m.uniforms.pack()
		for i, texture := range m.uniforms.textures {
			var err error
			if m.textures[i], err = s.texture(*texture); err != nil {
				s.scope.Warn(message.Errorf("gpu: the texture %s of the material %q is transparent: %w", m.uniforms.samplers[i], name, err))
			}
		}
	}
	return m
}

func (s *resourceSync) texture(name Texture) (TextureID, error) {
	if name == "" {
		return NoTexture, nil
	}
	if t := s.pipeline.target(string(name)); t != nil {
		return t.id, nil
	}
	region, err := s.assets.Atlas.Region(string(name))
	if err != nil {
		return NoTexture, err
	}
	m := s.images[name]
	if m == nil {
		if s.images == nil {
			s.images, s.lastID = map[Texture]*copiedImage{}, maxTargets
		}
		s.lastID++
		m = &copiedImage{id: s.lastID, stale: true}
		s.images[name] = m
	}
	m.frame = s.frame
	if m.stale || m.region != region {
		if err := s.renderer.SetImage(m.id, cutOut(s.assets.Atlas, region)); err != nil {
			return NoTexture, fmt.Errorf("%s: %w", name, err)
		}
		m.stale, m.region = false, region
	}
	return m.id, nil
}

// cutOut returns an image of the atlas, with any margins that were trimmed off it.
func cutOut(a *atlas.Atlas, r atlas.Region) *image.RGBA {
	whole := image.NewRGBA(image.Rectangle{Max: r.Size})
	draw.Draw(whole, r.Texels.Sub(r.Texels.Min).Add(r.Offset), a.Page(r.Page), r.Texels.Min, draw.Src)
	return whole
}

// invalidateImages marks the copied images that lie in the changed part of each atlas page.
func (s *resourceSync) invalidateImages(changed []image.Rectangle) {
	for _, m := range s.images {
		m.stale = m.stale || m.region.Page >= len(changed) || m.region.Texels.Overlaps(changed[m.region.Page])
	}
}
