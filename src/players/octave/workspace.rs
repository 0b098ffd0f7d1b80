//! The scratch folder in which Octave runs: our driver, one student's files, and our stand-ins.

use std::{fs, io, sync::Arc};

use tempfile::TempDir;

use super::Sources;
use crate::players::process;

const DRIVER: [(&str, &str); 6] = [
    ("plyground_serve", include_str!("driver/plyground_serve.m")),
    (
        "plyground_script",
        include_str!("driver/plyground_script.m"),
    ),
    (
        "plyground_graphics",
        include_str!("driver/plyground_graphics.m"),
    ),
    (
        "plyground_series",
        include_str!("driver/plyground_series.m"),
    ),
    (
        "plyground_handle",
        include_str!("driver/plyground_handle.m"),
    ),
    ("countReversed", include_str!("driver/countReversed.m")),
];

/// The plotting functions whose effect is recorded.
const RECORDED: &str = "\
    allchild area axes axis bar cla clf close colormap colororder daspect delete figure fill \
    findall findobj fplot gca gcf get gobjects hold isgraphics ishandle ishghandle ishold \
    isvalid legend line lines loglog newplot nexttile patch pbaspect plot rectangle scatter \
    semilogx semilogy set sgtitle stairs stem subplot text title view xlabel xlim ylabel ylim";

/// Those of them that the driver and Octave's own library call too.
const ALWAYS: [&str; 6] = ["figure", "gca", "gcf", "get", "rectangle", "set"];

/// Functions that decorate, wait, save a picture, or draw what no exercise asks for.
const IGNORED: &str = "\
    annotation box caxis clc clim colorbar drawnow exportgraphics grid groot image imagesc \
    imshow movegui pause pcolor print refresh saveas savefig shg subtitle tiledlayout uistack \
    waitforbuttonpress xline xticklabels xticks yline yticklabels yticks";

/// Functions that would end Octave or wait for a person.
const REFUSED: &str = "exit ginput input keyboard quit";

/// The identifier of the error that a refused function raises. Its message is the function's name.
pub const REFUSAL: &str = "plyground:refused";

/// Makes the folder. Each student has their own, so files of one name never share a path.
pub fn make(sources: &Sources) -> io::Result<Arc<TempDir>> {
    let folder = process::scratch_folder()?;
    let (student, stand_ins) = (
        folder.path().join("student"),
        folder.path().join("stand-ins"),
    );
    fs::create_dir(&student)?;
    fs::create_dir(&stand_ins)?;
    for (name, text) in DRIVER {
        // The working folder comes first on Octave's path, and would hide the student's own.
        if name != "countReversed" || sources.get(name).is_none() {
            fs::write(folder.path().join(format!("{name}.m")), text)?;
        }
    }
    for (name, text) in sources.iter() {
        fs::write(student.join(format!("{name}.m")), text)?;
    }
    // Writing all of them would take longer than most checks do.
    let is_needed = |name: &str| {
        sources.get(name).is_none()
            && (ALWAYS.contains(&name) || sources.iter().any(|(_, text)| text.contains(name)))
    };
    let stand_in = |names: &str, body: &dyn Fn(&str) -> String| {
        let mut names = names.split(' ').filter(|name| is_needed(name));
        names.try_for_each(|name| {
            let text = format!(
                "function varargout = {name}(varargin)\n{}\nend\n",
                body(name)
            );
            fs::write(stand_ins.join(format!("{name}.m")), text)
        })
    };
    let recorded = |name: &str| {
        format!("varargout(1:nargout) = {{plyground_graphics('{name}', varargin{{:}})}};")
    };
    stand_in(RECORDED, &recorded)?;
    stand_in(IGNORED, &|_| recorded("ignored"))?;
    stand_in(REFUSED, &|name| format!("error('{REFUSAL}', '{name}');"))?;
    Ok(folder)
}
