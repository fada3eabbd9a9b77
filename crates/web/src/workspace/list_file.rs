//! A handle to a URL list or access log that has not been parsed yet.

use std::io::{self, BufReader, Read};
use std::rc::Rc;

use js_sys::Uint8Array;
use robots_tester_url_lists::{
    ImportSelection, ListError, ListOptions, ListReader, NumericColumnFilter,
};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use web_sys::{Blob, File, FileReaderSync};

const CHUNK_BYTES: usize = 4 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ListFile {
    pub(crate) name: String,
    pub(crate) selection: ImportSelection,
    content: FileContent,
}

#[derive(Clone, Serialize, Deserialize)]
enum FileContent {
    Pasted(Rc<ByteBuf>),
    /// A picked or dropped file. Only the handle is posted to the worker, not the bytes.
    Picked(#[serde(with = "serde_wasm_bindgen::preserve")] Blob),
    /// A file held in memory, such as one stored with a draft.
    Cached(Rc<ByteBuf>),
}

impl ListFile {
    fn new(name: String, content: FileContent) -> Self {
        Self { name, selection: ImportSelection::default(), content }
    }

    pub(crate) fn from_pasted_text(text: String) -> Self {
        Self::new("the pasted list".into(), FileContent::Pasted(Rc::new(ByteBuf::from(text))))
    }

    pub(crate) fn from_picked_file(file: File) -> Self {
        Self::new(file.name(), FileContent::Picked(file.into()))
    }

    pub(crate) fn from_cached_bytes(name: String, bytes: Rc<ByteBuf>) -> Self {
        Self::new(name, FileContent::Cached(bytes))
    }

    #[cfg(test)]
    pub(crate) fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        Self::from_cached_bytes(name.into(), Rc::new(ByteBuf::from(bytes)))
    }

    /// Selects whole lines as targets, so that a comma in a path does not trigger table detection.
    pub(crate) fn with_whole_lines(mut self) -> Self {
        self.selection.column = Some("0".into());
        self
    }

    pub(crate) fn get_size_bytes(&self) -> f64 {
        match &self.content {
            FileContent::Pasted(bytes) | FileContent::Cached(bytes) => bytes.len() as f64,
            FileContent::Picked(blob) => blob.size(),
        }
    }

    /// Returns the file's bytes. A picked file needs `FileReaderSync`, so it is readable only in a
    /// worker.
    pub(crate) fn read_bytes(&self) -> io::Result<Rc<ByteBuf>> {
        match &self.content {
            FileContent::Pasted(bytes) | FileContent::Cached(bytes) => Ok(bytes.clone()),
            FileContent::Picked(blob) => {
                let mut bytes = vec![0; blob.size() as usize];
                BlobReader { blob, offset: 0.0 }.read_exact(&mut bytes)?;
                Ok(Rc::new(bytes.into()))
            }
        }
    }

    /// Opens the file as a URL list, using `selection`. A picked file is readable only in a worker.
    pub(crate) fn open_list_reader(&self) -> Result<ListReader<'_>, ListError> {
        let options = ListOptions {
            file_name: self.name.clone(),
            selection: self.selection.clone(),
            numeric_filter: NumericColumnFilter::All,
        };
        match &self.content {
            FileContent::Pasted(text) => ListReader::from_text(
                str::from_utf8(text).expect("pasted text must be UTF-8"),
                options,
            ),
            FileContent::Picked(_) | FileContent::Cached(_) => {
                ListReader::open(self.open_stream(), options)
            }
        }
    }

    /// Returns a reader over the file's raw bytes. A picked file is readable only in a worker.
    pub(crate) fn open_stream(&self) -> Box<dyn Read + '_> {
        match &self.content {
            FileContent::Pasted(bytes) | FileContent::Cached(bytes) => Box::new(&bytes[..]),
            FileContent::Picked(blob) => {
                Box::new(BufReader::with_capacity(CHUNK_BYTES, BlobReader { blob, offset: 0.0 }))
            }
        }
    }
}

struct BlobReader<'a> {
    blob: &'a Blob,
    offset: f64,
}

impl Read for BlobReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let array_buffer = self
            .blob
            .slice_with_f64_and_f64(self.offset, self.offset + buffer.len() as f64)
            .and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice))
            .map_err(|_| {
                io::Error::other(
                    "the browser could not read the file, which may be a directory or \
                     may have been modified",
                )
            })?;
        let bytes = Uint8Array::new(&array_buffer);
        let byte_count = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..byte_count]);
        self.offset += byte_count as f64;
        Ok(byte_count)
    }
}
