//! A script that reads and writes the host's pixels: `cargo run --release --example image_filter -- OUTPUT.png [FILTER]`.
//!
//! `FILTER` is a Python or Ruby file that defines `apply(source, target)`. Without one, both built-in filters run.

use std::error::Error;
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::time::Instant;

use dlr::{Fault, FaultKind, ScriptSource, ScriptValue};

const FILTERS: [(&str, &str); 2] =
    [("emboss.py", include_str!("emboss.py")), ("vignette.rb", include_str!("vignette.rb"))];

/// Red, green and blue for each pixel, row by row.
#[derive(Clone, dlr::HostObject)]
struct Image {
    #[dlr(get)]
    width: usize,
    #[dlr(get)]
    height: usize,
    samples: Vec<u8>,
}

#[dlr::methods]
impl Image {
    /// The brightness of one channel of a pixel.
    pub fn get(&self, x: usize, y: usize, channel: usize) -> Result<u8, Fault> {
        Ok(self.samples[self.index(x, y, channel)?])
    }

    /// Sets one channel of a pixel. What is not from 0 to 255 is refused.
    pub fn set(&mut self, x: usize, y: usize, channel: usize, brightness: u8) -> Result<(), Fault> {
        let index = self.index(x, y, channel)?;
        self.samples[index] = brightness;
        Ok(())
    }

    fn index(&self, x: usize, y: usize, channel: usize) -> Result<usize, Fault> {
        if x >= self.width || y >= self.height || channel >= 3 {
            return Err(Fault::new(FaultKind::Index, format!("the image has no channel {channel} at {x}, {y}")));
        }
        Ok((y * self.width + x) * 3 + channel)
    }

    fn rings(width: usize, height: usize) -> Self {
        let pixel = |index: usize| {
            let (x, y) = (index % width, index / width);
            let ring = (x.abs_diff(width / 2).pow(2) + y.abs_diff(height / 2).pow(2)).isqrt() / 16 % 2;
            [x * 255 / width, y * 255 / height, ring * 200].map(|sample| sample as u8)
        };
        Self { width, height, samples: (0..width * height).flat_map(pixel).collect() }
    }

    fn save(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        let file = BufWriter::new(File::create(path)?);
        let mut encoder = png::Encoder::new(file, self.width.try_into()?, self.height.try_into()?);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.samples)?;
        Ok(writer.finish()?)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let output = arguments.next().ok_or("usage: image_filter OUTPUT.png [FILTER]")?;
    let runtime = dlr::all_languages().build()?;
    let built_in = |(name, text)| Ok(runtime.engine_for_file(name)?.create_source(text).with_name(name));
    let filters = match arguments.next() {
        Some(path) => vec![runtime.engine_for_file(&path)?.create_source_from_file(&path)?],
        None => FILTERS.into_iter().map(built_in).collect::<dlr::Result<_>>()?,
    };
    let image = filters.iter().try_fold(Image::rings(640, 480), |image, filter| apply(filter, &image))?;
    image.save(output.as_ref())?;
    println!("saved {}", output.display());
    Ok(())
}

fn apply(filter: &ScriptSource, source: &Image) -> dlr::Result<Image> {
    let scope = filter.engine().runtime().create_scope();
    filter.execute::<()>(&scope)?;
    let (apply, mut target, start) = (scope.get_variable::<ScriptValue>("apply")?, source.clone(), Instant::now());
    // The pixels are lent, not copied, and the script can change only the target's.
    scope.lend(source, |source| scope.lend_mut(&mut target, |target| apply.invoke::<()>((source, target))))?;
    println!("{} took {:.0?}", filter.name(), start.elapsed());
    Ok(target)
}
