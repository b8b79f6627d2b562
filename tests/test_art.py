"""The committed artwork and meshes: current, and in the form that the renderer counts on."""

import numpy as np
import pytest
import trimesh
from art.still_life import still_life
from bake_art import FOLDERS, PACKAGE, SPRITES, TEXTURES, WORLDS
from bake_meshes import COLOURED, LANDMARKS, MESHES, MODELS, SOLIDS, as_coloured_obj, as_obj
from PIL import Image

from win95maze.engine.theme.look import CYCLING
from win95maze.engine.theme.meshes import extent_of, is_convex, read_mesh
from win95maze.media.themes import read_theme

FOLDER_OF = {name: folder for folder, drawings in FOLDERS.items() for name in drawings}
OF_WORLDS = {name for world in WORLDS for name in (*world.TEXTURES, *world.SPRITES)}
CUT_OUTS = ["rat", "smiley", "logo-1", "logo-2", "logo-3"]
RUNNERS = ["rat", "stone-spider", "backrooms-cockroach", "neon-rat", "fractal-snail"]
THEMED_CUT_OUTS = [
    name
    for name in SPRITES
    if name.startswith(("stone-", "backrooms-", "neon-", "fractal-")) and name != "neon-sunset"
]
FLAT = {"tetrahedron": 4, "cube": 6, "octahedron": 8, "dodecahedron": 12, "icosahedron": 20}


def baked(name):
    with Image.open(PACKAGE / FOLDER_OF[name] / f"{name}.png") as image:
        return image.copy()


def difference(one, other):
    return np.abs(np.asarray(one, float) - np.asarray(other, float)).mean()


def parsed(text):
    rows = [line.replace("//", " ").split() for line in text.splitlines()]
    assert {row[0] for row in rows} == {"v", "vn", "f"}
    points, normals, corners = (
        np.array([row[1:] for row in rows if row[0] == kind], float) for kind in ("v", "vn", "f")
    )
    assert (corners[:, ::2] == corners[:, 1::2]).all()
    return points, normals, corners[:, ::2].astype(int) - 1


def baked_mesh(name):
    return parsed((MESHES / f"{name}.obj").read_text())


def test_every_file_is_drawn_by_code():
    for folder, drawings in FOLDERS.items():
        assert {path.stem for path in (PACKAGE / folder).glob("*.png")} == set(drawings)
    assert {path.stem for path in MESHES.glob("*.obj")} == {*MODELS, *COLOURED}


def bytes_of(names):
    return sum((PACKAGE / FOLDER_OF[name] / f"{name}.png").stat().st_size for name in names)


def test_the_artwork_stays_small():
    assert bytes_of(FOLDER_OF.keys() - OF_WORLDS) < 6_000_000


def test_the_artwork_of_the_worlds_stays_small():
    assert bytes_of(OF_WORLDS) < 10_000_000


@pytest.mark.parametrize("name", [name for name in FOLDER_OF if name != "still-life"])
def test_picture_is_what_the_code_draws(name):
    drawn = FOLDERS[FOLDER_OF[name]][name]()
    assert (drawn.mode, drawn.size) == (baked(name).mode, baked(name).size)
    assert drawn.info.get(CYCLING) == baked(name).info.get(CYCLING)
    # Releases of Pillow rasterise a little differently, and only sprites use its pens and font.
    allowed = 0.5 if name in TEXTURES else 1
    if drawn.mode == "P":  # They may choose another palette, too.
        assert difference(drawn.convert("RGBA"), baked(name).convert("RGBA")) < 3 * 3 / 4
    else:
        assert difference(drawn, baked(name)) < allowed


def test_still_life_is_what_the_code_draws():
    # Traced small, since the whole picture takes many seconds.
    traced = still_life(size=128).reduce(8)
    stored = baked("still-life").reduce(32)
    assert np.abs(np.asarray(traced, float) - stored).max() < 24  # Without the marble: 93.


@pytest.mark.parametrize("name", TEXTURES)
def test_texture_tiles(name):
    image = baked(name)
    assert image.mode in {"RGB", "P"}
    assert image.size in {(128, 128), (256, 256), (512, 512), (1024, 1024)}
    texels = np.asarray(image.convert("RGBA"), float)[..., :3]
    # The wallpaper has a skirting board, so it repeats only sideways.
    for axis in [1] if name == "wallpaper" else [0, 1]:
        seam, *steps = np.abs(texels - np.roll(texels, 1, axis)).mean((1 - axis, 2))
        assert seam <= 1.15 * max(steps)


@pytest.mark.parametrize("name", CUT_OUTS)
def test_cut_out_is_whole_and_has_colour_under_its_clear_pixels(name):
    texels = np.asarray(baked(name))
    alpha = texels[..., 3]
    assert not alpha[0].any() and not alpha[:, [0, -1]].any()
    assert (alpha == 255).mean() > 0.2
    assert texels[alpha == 0, :3].any(1).all()


@pytest.mark.parametrize("name", RUNNERS)
def test_rat_stands_on_the_floor(name):
    assert baked(name).size == (512, 256)
    assert np.asarray(baked(name))[-4:, :, 3].max() == 255


@pytest.mark.parametrize("name", THEMED_CUT_OUTS)
def test_no_edge_of_the_image_cuts_a_prop_or_its_glow(name):
    alpha = np.asarray(baked(name))[..., 3]
    assert not alpha[0].any() and not alpha[:, [0, -1]].any()
    assert name in {*RUNNERS, "backrooms-door"} or not alpha[-1].any()


def test_only_the_lights_of_the_backrooms_are_bright_enough_to_glow():
    wall, floor, ceiling = (
        np.asarray(baked(name).convert("RGB")).max(2) > 255 * read_theme("backrooms").glow
        for name in ("wallpaper", "carpet", "ceiling-lights")
    )
    assert not wall.any() and not floor.any()
    assert ceiling.sum() == ceiling[200:312, 200:312].sum() == 112**2


@pytest.mark.parametrize("name", ["start-wall", "end-wall"])
def test_painted_wall_matches_the_wallpaper(name):
    above_the_word = (0, 0, 512, 160)
    paper = baked("wallpaper").reduce(2)
    assert difference(baked(name).crop(above_the_word), paper.crop(above_the_word)) < 1.5


@pytest.mark.parametrize("name", ["neon-wall", "neon-floor", "neon-ceiling"])
def test_neon_leaves_much_of_the_screen_unlit(name):
    assert (np.asarray(baked(name)).max(2) == 0).mean() > 0.45


@pytest.mark.parametrize("name", MODELS)
def test_mesh_is_what_the_code_models(name):
    # As shapes, since releases of trimesh may order the vertices differently.
    modelled, stored = (
        trimesh.Trimesh(points, faces)
        for points, _, faces in (parsed(as_obj(MODELS[name]())), baked_mesh(name))
    )
    assert len(modelled.faces) == len(stored.faces) < 4000
    assert modelled.area == pytest.approx(stored.area, abs=1e-3)
    assert modelled.moment_inertia == pytest.approx(stored.moment_inertia, abs=1e-3)


@pytest.mark.parametrize("name", MODELS)
def test_mesh_is_closed_centred_and_faces_outward(name):
    points, normals, faces = baked_mesh(name)
    mesh = trimesh.Trimesh(points, faces)
    assert mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0
    assert mesh.bounds.mean(0) == pytest.approx(0, abs=1e-3)
    assert np.linalg.norm(points, axis=1).max() == pytest.approx(1, abs=1e-3)
    assert np.linalg.norm(normals, axis=1) == pytest.approx(1, abs=2e-3)
    assert ((normals[faces].sum(1) * mesh.face_normals).sum(1) > 0).all()


@pytest.mark.parametrize(("name", "sides"), FLAT.items())
def test_platonic_solid_is_regular_with_flat_sides(name, sides):
    points, normals, _ = baked_mesh(name)
    assert len(np.unique(normals, axis=0)) == sides
    assert np.ptp((points * normals).sum(1)) < 2e-3


def coloured_corners(text):
    """Each triangle's corners, as position, normal and colour."""
    rows = [line.split() for line in text.splitlines()]
    points, normals, faces = (
        np.array([row[1:] for row in rows if row[0] == kind], float) for kind in ("v", "vn", "f")
    )
    return np.hstack([points[:, :3], normals, points[:, 3:]])[faces.astype(int).ravel() - 1]


@pytest.mark.parametrize("name", MODELS)
def test_plain_mesh_is_read_as_it_is_written(name):
    points, normals, faces = baked_mesh(name)
    assert np.allclose(read_mesh(name)[0].vertices, np.hstack([points, normals])[faces.ravel()])


@pytest.mark.parametrize("name", COLOURED)
def test_coloured_mesh_is_what_the_code_models(name):
    modelled, stored = coloured_corners(as_coloured_obj(COLOURED[name]())), read_mesh(name)[0]
    # Another processor may round a last digit the other way, or shade a vertex differently.
    assert np.abs(modelled - stored.vertices)[:, :3].max() < 2e-3
    assert np.abs(modelled - stored.vertices).mean() < 1e-3


@pytest.mark.parametrize("name", COLOURED)
def test_coloured_mesh_has_the_form_that_the_renderer_counts_on(name):
    points, normals, colours = np.hsplit(read_mesh(name)[0].vertices, 3)
    assert np.linalg.norm(points, axis=1).max() == pytest.approx(1, abs=2e-3)
    assert np.linalg.norm(normals, axis=1) == pytest.approx(1, abs=0.02)
    assert colours.min() >= 0 and colours.max() <= 1
    most_triangles = 400 if name in SOLIDS else 3500 if name.startswith("tree") else 2500
    assert len(points) <= 3 * most_triangles


@pytest.mark.parametrize("name", LANDMARKS)
@pytest.mark.parametrize("tallest", [0.8, 1.2, 1.9])
def test_landmark_keeps_clear_of_an_eye_that_passes_at_half_a_cell(name, tallest):
    low, high, radius = extent_of(read_mesh(name))
    scale = min(0.43 / radius, tallest / (high - low))
    x, y, z = (scale * (read_mesh(name)[0].vertices[:, :3] - (0, low, 0))).T
    assert np.hypot(x, z)[np.abs(y - 0.5) < 0.06].max(initial=0) <= 0.4


@pytest.mark.parametrize("name", ["ruby", "emerald", "ice-crystal", "obelisk"])
def test_gem_is_convex_and_so_needs_no_depth_buffer(name):
    assert is_convex(read_mesh(name))


def test_the_coloured_meshes_stay_small():
    assert sum((MESHES / f"{name}.obj").stat().st_size for name in COLOURED) < 2_500_000
